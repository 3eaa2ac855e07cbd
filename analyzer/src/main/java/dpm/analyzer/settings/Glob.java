package dpm.analyzer.settings;

import dpm.analyzer.source.Sources;
import dpm.analyzer.source.TreePath;
import java.util.ArrayList;
import java.util.List;

/** A pattern of paths: {@code *}, {@code ?} and {@code [a-z]} within a name, {@code **} for any number of folders. */
final class Glob {
    private final String folder;
    private final List<String> segments = new ArrayList<>();

    /** The folder is taken literally, and the pattern is relative to it. Both are normalised. */
    private Glob(String folder, List<String> pattern) {
        int literal = 0;
        String base = folder;
        while (literal < pattern.size() && !isPattern(pattern.get(literal))) {
            base = TreePath.child(base, pattern.get(literal++));
        }
        this.folder = base;
        for (String segment : pattern.subList(literal, pattern.size())) {
            if (segment.startsWith("**") && segment.length() > 2) {
                segments.add("**");
            }
            segments.add(segment);
        }
    }

    /** The pattern as written in a folder; none if it leaves the tree. */
    static List<Glob> in(String folder, String pattern) {
        String base = folder;
        String rest = pattern.replace('\\', '/');
        String normal = TreePath.resolve("", rest);
        while (normal == null && !base.isEmpty()) {
            rest = "up/" + rest;
            base = TreePath.parent(base);
            normal = TreePath.resolve("", rest);
        }
        return normal == null
                ? List.of()
                : List.of(new Glob(base, normal.isEmpty() ? List.of() : List.of(normal.split("/", -1))));
    }

    static boolean isPattern(String path) {
        return path.contains("*") || path.contains("?") || path.contains("[");
    }

    /** The files that match. A pattern without wildcards gives that file, or all below that folder. */
    List<String> files(Sources sources) {
        if (segments.isEmpty()) {
            return sources.files(folder);
        }
        boolean shallow = segments.size() == 1 && !segments.get(0).equals("**");
        return (shallow ? sources.tree().filesIn(folder) : sources.files(folder))
                .stream()
                        .filter(path -> path.endsWith("/") || matches(path, false))
                        .toList();
    }

    /** Whether a path matches, or lies in a folder that does. */
    boolean covers(String path) {
        return matches(path, true);
    }

    private boolean matches(String path, boolean orBelow) {
        if (!TreePath.isWithin(path, folder)) {
            return false;
        }
        String relative = path.substring(Math.min(path.length(), folder.isEmpty() ? 0 : folder.length() + 1));
        String[] names = relative.split("/", -1);
        // reached[n]: the segments so far can match the first n names.
        boolean[] reached = new boolean[names.length + 1];
        reached[0] = true;
        for (String segment : segments) {
            boolean[] next = new boolean[reached.length];
            for (int n = 0; n < next.length; n++) {
                next[n] = segment.equals("**")
                        ? reached[n] || (n > 0 && next[n - 1])
                        : n > 0 && reached[n - 1] && nameMatches(segment, names[n - 1]);
            }
            reached = next;
        }
        for (int n = orBelow ? 0 : names.length; n <= names.length; n++) {
            if (reached[n]) {
                return true;
            }
        }
        return false;
    }

    /** Goes back to the last star only, so that no pattern takes exponential time, as a regular expression could. */
    private static boolean nameMatches(String pattern, String name) {
        int p = 0;
        int afterStar = -1;
        int starEnd = 0;
        int n = 0;
        while (n < name.length()) {
            int next = p < pattern.length() ? step(pattern, p, name.charAt(n)) : -1;
            if (pattern.startsWith("*", p)) {
                afterStar = ++p;
                starEnd = n;
            } else if (next >= 0) {
                p = next;
                n++;
            } else if (afterStar >= 0) {
                p = afterStar;
                n = ++starEnd;
            } else {
                return false;
            }
        }
        return pattern.substring(p).replace("*", "").isEmpty();
    }

    /** Where the pattern goes on if it matches this character here, else -1. */
    private static int step(String pattern, int at, char c) {
        int close = pattern.charAt(at) == '[' ? pattern.indexOf(']', at + 2) : -1;
        if (close < 0) {
            return pattern.charAt(at) == '?' || pattern.charAt(at) == c ? at + 1 : -1;
        }
        boolean negated = pattern.charAt(at + 1) == '!' || pattern.charAt(at + 1) == '^';
        boolean found = false;
        int i = at + (negated ? 2 : 1);
        while (i < close) {
            int last = i + 2 < close && pattern.charAt(i + 1) == '-' ? i + 2 : i;
            found |= pattern.charAt(i) <= c && c <= pattern.charAt(last);
            i = last + 1;
        }
        return found != negated ? close + 1 : -1;
    }
}

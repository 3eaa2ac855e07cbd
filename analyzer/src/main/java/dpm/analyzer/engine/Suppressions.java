package dpm.analyzer.engine;

import dpm.analyzer.model.MappedText;
import dpm.analyzer.model.Span;
import dpm.analyzer.rules.Issue;
import dpm.analyzer.rules.Rules;
import dpm.analyzer.source.Cell;
import dpm.analyzer.source.Language;
import dpm.analyzer.source.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code dpm: ignore[rule]} comments of one file. */
final class Suppressions {
    private static final Pattern COMMENT = Pattern.compile("(--|#|/\\*|//)[ \\t]*dpm:[ \\t]*ignore\\[([^\\]\\r\\n]*)]");

    private record Comment(String rule, Span at, Span covers) {}

    private final List<Comment> comments = new ArrayList<>();
    private final Set<Comment> used = new HashSet<>();

    Suppressions(SourceFile file) {
        if (file.cells().isEmpty()) {
            find(MappedText.ofFile(file.path(), file.text()), false);
        }
        for (Cell cell : file.cells()) {
            find(cell.code(), cell.language() == Language.PYTHON);
        }
    }

    private void find(MappedText code, boolean python) {
        String text = code.text();
        if (!text.contains("dpm:")) {
            return;
        }
        for (Matcher match = COMMENT.matcher(text); match.find(); ) {
            int start = text.lastIndexOf('\n', match.start()) + 1;
            String before = text.substring(start, match.start());
            // In Python, a SQL comment is always inside a string.
            if (!(python && !match.group(1).equals("#")) && endsInString(before)) {
                continue;
            }
            int end = endOfLine(text, start);
            boolean alone = before.replace("\uFEFF", "").isBlank();
            while (alone && end < text.length()) {
                int next = end + 1;
                end = endOfLine(text, next);
                alone = COMMENT.matcher(text.substring(next, end).strip()).lookingAt();
            }
            for (String rule : match.group(2).split(",", -1)) {
                comments.add(new Comment(
                        rule.strip().toLowerCase(Locale.ROOT),
                        code.span(match.start(), match.end()),
                        code.span(start, end)));
            }
        }
    }

    private static int endOfLine(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }

    private static boolean endsInString(String line) {
        if (line.contains("\"\"\"") || line.contains("'''")) {
            return false;
        }
        char quote = 0;
        boolean escaped = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (!escaped && (c == quote || (quote == 0 && (c == '"' || c == '\'')))) {
                quote = quote == 0 ? c : 0;
            }
            escaped = !escaped && c == '\\';
        }
        return quote != 0;
    }

    /** Whether a comment covers the finding, which then counts as its use. */
    boolean cover(String rule, Span at) {
        boolean covered = false;
        for (Comment comment : comments) {
            if (comment.rule.equals(rule)
                    && comment.covers.start() <= at.start()
                    && at.start() <= comment.covers.end()) {
                used.add(comment);
                covered = true;
            }
        }
        return covered;
    }

    List<Issue> unused() {
        List<Issue> issues = new ArrayList<>();
        for (Comment comment : comments) {
            if (!used.contains(comment)) {
                boolean exists = Rules.ALL.stream().anyMatch(rule -> rule.id().equals(comment.rule));
                String name = "`" + comment.rule.replace("`", "") + "`";
                issues.add(Issue.of(
                        Rules.UNUSED_SUPPRESSION,
                        comment.at,
                        comment.rule,
                        exists
                                ? "No " + name + " finding is on the line that this comment covers. Remove it."
                                : "No rule is called " + name + ". `dpm explain` lists them."));
            }
        }
        return issues;
    }
}

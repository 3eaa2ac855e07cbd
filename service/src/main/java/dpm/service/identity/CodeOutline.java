package dpm.service.identity;

import dpm.service.identity.CodeWords.Word;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Cuts a file into the nested ranges by which a reader tells equal lines apart. A range holds nothing that belongs to
 * its neighbour, such as the comma between them, since that would pass to a new neighbour.
 */
final class CodeOutline {
    private static final int DEEPEST = 12;
    private static final Set<String> BEFORE_A_NAME = Set.of(
            "create",
            "or",
            "refresh",
            "replace",
            "temporary",
            "temp",
            "private",
            "streaming",
            "incremental",
            "live",
            "materialized",
            "table",
            "view",
            "flow",
            "if",
            "not",
            "exists",
            "apply",
            "changes",
            "auto",
            "cdc",
            "into");
    private static final Set<String> SELECT = Set.of("select");
    private static final Set<String> WITH = Set.of("with");
    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except", "minus");
    private static final Set<String> OF_A_WHOLE_QUERY = Set.of("order", "sort", "cluster", "distribute", "limit");
    private static final Set<String> JOIN_WORDS =
            Set.of("join", "left", "right", "full", "inner", "outer", "cross", "semi", "anti", "natural");
    private static final Set<String> SEPARATORS = Set.of(",", ";", "(", ")", "[", "]", "{", "}");

    /** What a range is. */
    enum Level {
        /** A SQL statement, a Python function, or Python code between functions. */
        STATEMENT,
        /** A {@code SELECT} outside all brackets, or a paragraph of Python. */
        BRANCH,
        /** A query in brackets, a join, an item of a list, or a logical line of Python. */
        PART,
        /** A line, cut where a query begins or ends. */
        LINE
    }

    /** The words from {@code from} up to {@code to}; {@code name} is a hash of the name that their statement defines. */
    record Range(Level level, long name, int from, int to) {}

    private final CodeWords words;
    private final List<Range> ranges = new ArrayList<>();
    private final BitSet queryEdges = new BitSet();
    private final int[] closers;
    private final boolean statementsOnly;
    private long name;

    private CodeOutline(CodeWords words, boolean statementsOnly) {
        this.words = words;
        this.statementsOnly = statementsOnly;
        this.closers = new int[words.size()];
    }

    static List<Range> of(CodeWords words, boolean statementsOnly) {
        CodeOutline outline = new CodeOutline(words, statementsOnly);
        for (int from = 0; from < words.size(); ) {
            from = words.get(from).comment() ? outline.comments(from) : outline.statement(from);
        }
        return outline.ranges;
    }

    private int comments(int from) {
        int to = from;
        while (to < words.size() && words.get(to).comment()) {
            to++;
        }
        name = 0;
        if (!statementsOnly) {
            lines(from, to);
        }
        return to;
    }

    private int statement(int from) {
        int to = aboveComments(words.isPython() ? endOfPython(from) : endOfSql(from), from + 1);
        name = nameOf(from, to);
        add(Level.STATEMENT, from, to);
        if (!statementsOnly) {
            matchBrackets(from, to);
            split(from, to, 0);
            lines(from, to);
        }
        return to;
    }

    private int endOfSql(int from) {
        boolean ended = false;
        for (int i = from + 1; i < words.size(); i++) {
            Word word = words.get(i);
            ended |= words.get(i - 1).is(";");
            if ((ended && (!word.comment() || word.startsLine()))
                    || (word.startsLine() && (word.is("create") || word.is("apply")))) {
                return i;
            }
        }
        return words.size();
    }

    private int endOfPython(int from) {
        boolean decorating = words.get(from).is("@");
        boolean definition =
                decorating || words.get(from).is("def") || words.get(from).is("class");
        int depth = 0;
        for (int i = from + 1; i < words.size(); i++) {
            Word word = words.get(i);
            depth = Math.max(0, depth + nesting(words.get(i - 1)));
            if (!word.startsLine() || word.comment() || word.quoted()) {
                continue;
            }
            boolean defines = word.is("def") || word.is("class");
            if (!decorating && (defines || word.is("@") || (definition && word.margin() && depth == 0))) {
                return i;
            }
            decorating &= !defines;
        }
        return words.size();
    }

    /** Steps back over whole lines of comment, which speak of what follows them. */
    private int aboveComments(int index, int floor) {
        int above = index;
        for (int i = index - 1; i >= floor && words.get(i).comment(); i--) {
            above = words.get(i).startsLine() ? i : above;
        }
        return above;
    }

    private long nameOf(int from, int to) {
        int first = from;
        if (words.isPython()) {
            while (first < to
                    && !(words.get(first).startsLine() && words.get(first).is("def"))) {
                first++;
            }
            first++;
        } else {
            while (first < to && BEFORE_A_NAME.contains(words.get(first).text())) {
                first++;
            }
        }
        if (first >= to || first == from) {
            return 0;
        }
        int last = first;
        while (last + 2 < to && words.get(last + 1).is(".")) {
            last += 2;
        }
        return words.hash(first, last + 1);
    }

    private static int nesting(Word word) {
        if (word.is("(") || word.is("[") || word.is("{")) {
            return 1;
        }
        return word.is(")") || word.is("]") || word.is("}") ? -1 : 0;
    }

    private void matchBrackets(int from, int to) {
        Deque<Integer> open = new ArrayDeque<>();
        for (int i = from; i < to; i++) {
            closers[i] = i;
            int nesting = nesting(words.get(i));
            if (nesting > 0) {
                open.push(i);
            } else if (nesting < 0 && !open.isEmpty()) {
                closers[open.pop()] = i;
            }
        }
    }

    /** Cuts what stands between two brackets in three ways, each finer than the last, and then each inner pair. */
    private void split(int from, int to, int depth) {
        BitSet branches = new BitSet();
        BitSet clauses = new BitSet();
        BitSet items = new BitSet();
        boolean heading = false;
        for (int i = from; i < to; i = closers[i] + 1) {
            Word word = words.get(i);
            int edge = aboveComments(i, from) - from;
            if (isKeyword(i, SET_OPERATORS)) {
                boolean longer = i + 1 < to
                        && Set.of("all", "distinct").contains(words.get(i + 1).text());
                cutQuery(branches, from, i);
                cutQuery(branches, from, i + (longer ? 2 : 1));
            } else if (isKeyword(i, SELECT)) {
                cutQuery(branches, from, from + edge);
            } else if (isKeyword(i, OF_A_WHOLE_QUERY)) {
                branches.set(edge);
            } else if (isKeyword(i, JOIN_WORDS) && i > from && !isKeyword(i - 1, JOIN_WORDS)) {
                clauses.set(edge);
            } else if (word.is(",") || isKeyword(i, WITH)) {
                items.set(i + 1 - from);
            }
            if (words.isPython() && depth == 0 && word.startsLine() && !word.quoted() && !word.comment()) {
                (heading || words.get(from + edge).breaks() > 1 ? branches : clauses).set(edge);
                heading = word.is("def");
            }
            if (closers[i] > i + 1 && depth < DEEPEST) {
                split(i + 1, closers[i], depth + 1);
            }
        }
        clauses.or(branches);
        items.or(clauses);
        cut(depth == 0 ? Level.BRANCH : Level.PART, from, to, i -> branches.get(i - from));
        for (BitSet edges : Arrays.asList(clauses, items)) {
            cut(Level.PART, from, to, i -> edges.get(i - from));
        }
    }

    private void cutQuery(BitSet branches, int from, int index) {
        branches.set(index - from);
        queryEdges.set(index);
    }

    private boolean isKeyword(int index, Set<String> keywords) {
        Word word = words.get(index);
        return !word.comment()
                && keywords.contains(word.text())
                && (index == 0 || !words.get(index - 1).is("."));
    }

    private void lines(int from, int to) {
        cut(Level.LINE, from, to, i -> words.get(i).startsLine() || queryEdges.get(i));
    }

    private void cut(Level level, int from, int to, IntPredicate isEdge) {
        int start = from;
        for (int i = from + 1; i <= to; i++) {
            if (i == to || isEdge.test(i)) {
                add(level, start, i);
                start = i;
            }
        }
    }

    private void add(Level level, int from, int to) {
        int first = from;
        int end = to;
        while (first < end && SEPARATORS.contains(words.get(first).text())) {
            first++;
        }
        while (end > first && SEPARATORS.contains(words.get(end - 1).text())) {
            end--;
        }
        if (first < end) {
            ranges.add(new Range(level, name, first, end));
        }
    }
}

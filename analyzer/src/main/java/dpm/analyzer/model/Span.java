package dpm.analyzer.model;

import java.util.Comparator;

/**
 * A range of a file's text in UTF-16 units, counting a byte order mark.
 *
 * @param path relative to the repository's root, with {@code /}
 */
public record Span(String path, int start, int end) implements Comparable<Span> {
    private static final Comparator<Span> ORDER =
            Comparator.comparing(Span::path).thenComparingInt(Span::start).thenComparingInt(Span::end);

    /** The place of something said about a file as a whole. */
    public static Span startOf(String path) {
        return new Span(path, 0, 0);
    }

    @Override
    public int compareTo(Span other) {
        return ORDER.compare(this, other);
    }
}

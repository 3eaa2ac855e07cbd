package dpm.analyzer.source;

/** The limits on input, which docs/limits.md states. */
public final class Limits {
    public static final int FILE_BYTES = 64 << 20;
    public static final int ARCHIVE_BYTES = 256 << 20;
    public static final int ARCHIVE_ENTRIES = 50_000;
    public static final int NESTING = 200;

    public static final String TOO_DEEP = "it is nested deeper than the limit of " + NESTING + " levels";
    static final String TOO_LARGE = "it is larger than the limit of " + (FILE_BYTES >> 20) + " MB for one file";

    private Limits() {}
}

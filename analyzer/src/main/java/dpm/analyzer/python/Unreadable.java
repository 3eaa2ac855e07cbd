package dpm.analyzer.python;

/** Code that fits the grammar and is still not Python, such as an assignment to a call. */
final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int start;
    final int end;
    final String reason;

    Unreadable(int start, int end, String reason) {
        super(reason, null, false, false);
        this.start = start;
        this.end = end;
        this.reason = reason;
    }
}

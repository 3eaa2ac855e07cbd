package dpm.cli;

/** The exit codes of every command. */
final class Exit {
    /** Done, or nothing at or above {@code --fail-on}. */
    static final int OK = 0;

    /** Findings, a refusal or a failed migration. */
    static final int PROBLEMS = 1;

    /** Wrong usage, an unreadable path or no connection. */
    static final int CANNOT_RUN = 2;

    private Exit() {}
}

package dpm.migration.run;

/** The run cannot go on now, but may later: a time limit has passed, or a change did not take effect. */
final class Stalled extends RuntimeException {
    private static final long serialVersionUID = 1;

    Stalled(String message) {
        super(message);
    }
}

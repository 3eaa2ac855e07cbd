package dpm.analyzer.model;

/** Input that cannot be used. The message is one line for the user, and names the cause. */
public final class InputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }
}

package dpm.sandbox;

/** What the caller gets in place of the real reply. */
public record Fault(int status) {
    public static final Fault NONE = new Fault(0);

    /** The connection closes without a reply. */
    public static final Fault DROP = new Fault(-1);

    /** An error with this HTTP status, such as 429 or 503. */
    public static Fault status(int status) {
        return new Fault(status);
    }

    ApiError error() {
        String code = switch (status) {
            case 401 -> "UNAUTHENTICATED";
            case 403 -> "PERMISSION_DENIED";
            case 404 -> "RESOURCE_DOES_NOT_EXIST";
            case 429 -> "REQUEST_LIMIT_EXCEEDED";
            case 503 -> "TEMPORARILY_UNAVAILABLE";
            default -> status < 500 ? "BAD_REQUEST" : "INTERNAL_ERROR";
        };
        return new ApiError(status, code, "Simulated fault " + status + ".");
    }
}

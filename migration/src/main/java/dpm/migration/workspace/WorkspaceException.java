package dpm.migration.workspace;

/** A request that failed, or a workspace that cannot be used. The message is one line for the user, with no token. */
public final class WorkspaceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why it failed. */
    public enum Kind {
        /** No workspace is configured, or its configuration is invalid. */
        NOT_CONFIGURED,
        /** No request reached the workspace. */
        UNREACHABLE,
        /** The credentials are wrong or have expired. */
        UNAUTHENTICATED,
        DENIED,
        NOT_FOUND,
        /** The workspace understood the request and refused it, usually with status 400 or 409. */
        REJECTED,
        /** The workspace kept answering with status 429. */
        THROTTLED,
        /** A server error or a lost reply: a write may or may not have taken effect. */
        UNCLEAR,
        /** The thread was interrupted. */
        INTERRUPTED
    }

    private final Kind kind;
    private final int status;

    public WorkspaceException(Kind kind, String message) {
        this(kind, 0, message);
    }

    // The SDK's exception is not kept as the cause, because its text may repeat a token.
    WorkspaceException(Kind kind, int status, String message) {
        super(message);
        this.kind = kind;
        this.status = status;
    }

    public Kind kind() {
        return kind;
    }

    /** The HTTP status, or 0 if there was no reply. */
    public int status() {
        return status;
    }

    /** Whether the workspace answered no to this very request, so that other requests may still work. */
    public boolean isRefusal() {
        return kind == Kind.DENIED || kind == Kind.NOT_FOUND || kind == Kind.REJECTED;
    }

    /** Whether the workspace as a whole cannot be used, which is exit code 2. */
    public boolean isNoConnection() {
        return kind == Kind.NOT_CONFIGURED || kind == Kind.UNREACHABLE || kind == Kind.UNAUTHENTICATED;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}

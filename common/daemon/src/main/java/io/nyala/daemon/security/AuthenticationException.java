package io.nyala.daemon.security;

/** Someone is not let in. The message is for the client, and tells it no more than it may know. */
public final class AuthenticationException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;
    private final String detail;

    public AuthenticationException(String reason) {
        this(reason, reason);
    }

    /** @param detail for the daemon's log */
    public AuthenticationException(String reason, String detail) {
        this.reason = reason;
        this.detail = detail;
    }

    @Override
    public String getMessage() {
        return reason;
    }

    String detail() {
        return detail;
    }
}

package io.nyala.daemon.web;

/** A request that is not served, with its HTTP status and a reason for the visitor. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;

    public Refusal(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
        this.reason = reason;
    }

    public static Refusal badRequest(String reason) {
        return new Refusal(400, reason);
    }

    public static Refusal forbidden(String reason) {
        return new Refusal(403, reason);
    }

    public static Refusal notFound(String reason) {
        return new Refusal(404, reason);
    }

    public int status() {
        return status;
    }

    public String reason() {
        return reason;
    }
}

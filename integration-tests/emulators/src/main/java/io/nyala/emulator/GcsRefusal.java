package io.nyala.emulator;

/** An error of the JSON API. */
final class GcsRefusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;
    final String reason;

    GcsRefusal(int status, String reason, String message) {
        super(message, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.status = status;
        this.reason = reason;
    }
}

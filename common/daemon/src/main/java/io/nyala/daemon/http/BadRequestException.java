package io.nyala.daemon.http;

import java.io.IOException;

/** A request that breaks HTTP or a limit. The listener answers with the status, and closes the connection. */
final class BadRequestException extends IOException {
    private static final long serialVersionUID = 1;

    private final int status;
    private final String reason;

    BadRequestException(int status, String reason) {
        this.status = status;
        this.reason = reason;
    }

    int status() {
        return status;
    }

    @Override
    public String getMessage() {
        return reason;
    }
}

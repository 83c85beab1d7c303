package io.nyala.shell.client;

import java.io.IOException;

/** A failure that asking again would only repeat, and that might then lock an account. */
final class Denial extends IOException {
    private static final long serialVersionUID = 1;

    Denial(String message) {
        super(message);
    }

    Denial(String message, Exception cause) {
        super(message, cause);
    }
}

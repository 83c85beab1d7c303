package io.nyala.deploy.minicluster;

import java.io.IOException;

/** A failure whose message is all that the user needs. */
public final class MiniclusterException extends IOException {
    private static final long serialVersionUID = 1;

    MiniclusterException(String message) {
        super(message);
    }

    MiniclusterException(String message, Exception cause) {
        super(message, cause);
    }
}

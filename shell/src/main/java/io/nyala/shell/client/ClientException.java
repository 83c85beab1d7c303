package io.nyala.shell.client;

/** A refusal by the server or a broken connection, with a message that is fit to show to the user. */
public final class ClientException extends Exception {
    private static final long serialVersionUID = 1;

    private final boolean connectionLost;

    ClientException(String refusal) {
        super(refusal);
        connectionLost = false;
    }

    ClientException(String message, Exception transportFailure) {
        super(message, transportFailure);
        connectionLost = true;
    }

    /** Whether the session is beyond use. */
    public boolean isConnectionLost() {
        return connectionLost;
    }
}

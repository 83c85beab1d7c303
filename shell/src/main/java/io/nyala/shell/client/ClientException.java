package io.nyala.shell.client;

/** A refusal by the server or a broken connection, with a message that is fit to show to the user. */
public final class ClientException extends Exception {
    private static final long serialVersionUID = 1;

    enum Kind {
        REFUSED,
        UNREACHABLE,
        LOST
    }

    private final Kind kind;

    ClientException(String refusal) {
        super(refusal);
        kind = Kind.REFUSED;
    }

    ClientException(Kind kind, String message, Exception cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** Whether the session is beyond use. */
    public boolean isConnectionLost() {
        return kind != Kind.REFUSED;
    }

    /** Whether nothing was said to a server, so that other credentials would fare no better. */
    public boolean isUnreachable() {
        return kind == Kind.UNREACHABLE;
    }
}

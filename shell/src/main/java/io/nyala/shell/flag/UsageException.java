package io.nyala.shell.flag;

/** A command line or configuration file that is wrong, or asks for what is not there. */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}

package io.nyala.storage.io;

/** Bytes that break their format's rules. The scan adds the file and the column, which a decoder does not know. */
public final class CorruptDataException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CorruptDataException(String message) {
        super(message);
    }

    public CorruptDataException(String message, Throwable cause) {
        super(message, cause);
    }

    public static void check(boolean condition, String otherwise) {
        if (!condition) {
            throw new CorruptDataException(otherwise);
        }
    }
}

package io.nyala.functions.user;

/** Knows one family of classes that users write functions as. */
public interface UserClassReader {
    /** Fails with INVALID_QUERY if the class is not of the family. */
    UserClass read(Class<?> type);
}

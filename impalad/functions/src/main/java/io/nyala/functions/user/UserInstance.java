package io.nyala.functions.user;

import io.nyala.columns.FlatVector;
import io.nyala.functions.call.TextBuilder;

/** An object of a user's class, which one thread calls at a time. */
public interface UserInstance {
    /** Computes one row, and returns false for NULL. It writes a string to {@code text}, and else to {@code result}. */
    boolean call(FlatVector[] arguments, int row, FlatVector result, TextBuilder text) throws Throwable;

    void close() throws Throwable;
}

package io.nyala.functions.call;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a string argument stands for, such as a pattern or a unit. A literal is compiled at once, so the analyzer finds
 * a bad one. Of other values the last few are remembered.
 */
public class Compiled<T> {
    private static final int SLOTS = 64;
    private static final int LONG_TEXT = 1024;
    private static final int MAX_BYTES = 1 << 20;

    private record Entry<T>(
            Text source, @Nullable T value, @Nullable NyalaException failure) {}

    private final Function<Text, T> compiler;
    private final @Nullable T literal;
    private final @Nullable Entry<T>[] recent;

    /** The compiler may keep its text, and refuses a bad one with a {@link NyalaException}. */
    @SuppressWarnings("unchecked") // Only this class fills the array.
    public Compiled(CallSite site, int argument, Function<Text, T> compiler) {
        this.compiler = compiler;
        this.literal = site.constants().get(argument).orElse(Value.NULL) instanceof Value.OfBytes text
                ? compiler.apply(new Text(text.bytes().toByteArray()))
                : null;
        this.recent = (Entry<T>[]) new Entry<?>[literal == null ? SLOTS : 0];
    }

    /** For an argument that must not be the literal NULL, which the error calls {@code subject}. */
    public Compiled(CallSite site, int argument, String subject, Function<Text, T> compiler) {
        this(site, argument, compiler);
        if (site.constants().get(argument).equals(Optional.of(Value.NULL))) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, subject + " cannot be NULL");
        }
    }

    public final T of(Text text) {
        T value = literal != null ? literal : entry(text).value();
        if (value == null) {
            throw requireNonNull(entry(text).failure());
        }
        return value;
    }

    /** For a bad text, gives null and makes the row's result NULL, with a warning. */
    public final @Nullable T orNull(Text text, Nulls nulls) {
        if (literal != null) {
            return literal;
        }
        Entry<T> entry = entry(text);
        if (entry.failure() != null) {
            nulls.returnNull(entry.failure().detail());
        }
        return entry.value();
    }

    private Entry<T> entry(Text text) {
        if (text.length() > MAX_BYTES) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, text.quoted() + " has over 1 MB, too much for a pattern or the like");
        }
        int hash = 0;
        // Long texts share one slot, since this memory is not counted.
        for (int i = 0; i < text.length() && text.length() <= LONG_TEXT; i++) {
            hash = 31 * hash + text.at(i);
        }
        int slot = hash & (SLOTS - 1);
        Entry<T> entry = recent[slot];
        if (entry == null || !entry.source().contentEquals(text)) {
            entry = compile(text.toBytes());
            recent[slot] = entry;
        }
        return entry;
    }

    private Entry<T> compile(byte[] source) {
        try {
            return new Entry<>(new Text(source), compiler.apply(new Text(source)), null);
        } catch (NyalaException failure) {
            return new Entry<>(new Text(source), null, failure);
        }
    }
}

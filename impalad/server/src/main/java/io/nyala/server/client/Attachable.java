package io.nyala.server.client;

import io.nyala.metadata.error.NyalaException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds what a protocol keeps about a session or a statement, for as long as that is open. */
public abstract class Attachable {
    private volatile @Nullable Object attachment;
    private boolean isReleased;

    Attachable() {}

    /** An attachment that is {@link AutoCloseable} is closed with its holder, or at once if that is closed already. */
    public final void attach(Object state) {
        synchronized (this) {
            attachment = state;
            if (!isReleased) {
                return;
            }
        }
        release(state);
    }

    /** Empty if another protocol has opened this. */
    public final <T> Optional<T> attachment(Class<T> type) {
        return Optional.ofNullable(attachment).filter(type::isInstance).map(type::cast);
    }

    final void closeAttachment() {
        Object state;
        synchronized (this) {
            state = isReleased ? null : attachment;
            isReleased = true;
        }
        release(state);
    }

    private static void release(@Nullable Object state) {
        if (state instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                throw NyalaException.from(e);
            }
        }
    }
}

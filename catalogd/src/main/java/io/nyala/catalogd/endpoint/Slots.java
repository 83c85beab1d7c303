package io.nyala.catalogd.endpoint;

import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;

/** Bounds the calls that run at once. Changes have their own share: they can wait long, for a turn or for a store. */
final class Slots {
    static final int OF_EACH_KIND = 16;
    private static final Pattern CHANGE = Pattern.compile("(create|alter|drop|add|append)_");

    private final Semaphore reads = new Semaphore(OF_EACH_KIND, /* fair= */ true);
    private final Semaphore changes = new Semaphore(OF_EACH_KIND, /* fair= */ true);

    Reply run(String call, Calls.Work work) {
        Semaphore slots = CHANGE.matcher(call).lookingAt() ? changes : reads;
        slots.acquireUninterruptibly();
        try {
            return work.run();
        } finally {
            slots.release();
        }
    }
}

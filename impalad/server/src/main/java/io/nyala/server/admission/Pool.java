package io.nyala.server.admission;

import io.nyala.server.session.QueryOptions;
import java.time.Duration;

/**
 * The limits of one pool, for all coordinators together. A negative one is none.
 *
 * @param maxMemory on all hosts together
 * @param defaults for the options that a session has not set
 */
public record Pool(
        String name,
        long maxRunning,
        long maxQueued,
        Duration queueTimeout,
        long maxMemory,
        QueryOptions defaults,
        QueryBounds bounds) {
    /**
     * What one query gets on each host. 0 is no bound.
     *
     * @param clampsMemLimit whether the bounds of memory hold even against the option MEM_LIMIT
     */
    public record QueryBounds(long minMemory, long maxMemory, boolean clampsMemLimit, int maxThreads) {
        static final QueryBounds NONE = new QueryBounds(0, 0, true, 0);

        /** The limit to run under, or 0 for none. */
        long memoryLimit(long option, long estimate) {
            if ((minMemory == 0 && maxMemory == 0) || (option > 0 && !clampsMemLimit)) {
                return option;
            }
            return Math.clamp(
                    option > 0 ? option : estimate, Math.max(1, minMemory), maxMemory > 0 ? maxMemory : Long.MAX_VALUE);
        }

        int threads(int option) {
            return maxThreads > 0 && (option == 0 || option > maxThreads) ? maxThreads : option;
        }
    }
}

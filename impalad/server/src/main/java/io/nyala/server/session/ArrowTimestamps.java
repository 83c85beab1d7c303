package io.nyala.server.session;

/** How a TIMESTAMP becomes Arrow's 64 bits, which cannot hold both its range and its precision. */
public enum ArrowTimestamps {
    /** A value with finer digits is an error. */
    MICROSECONDS,
    /** A value before 1677 or after 2262 is an error. */
    NANOSECONDS,
    /** Microseconds, with finer digits dropped. */
    TRUNCATED
}

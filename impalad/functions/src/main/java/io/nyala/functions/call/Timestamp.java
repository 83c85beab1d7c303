package io.nyala.functions.call;

import io.nyala.columns.WideVector;

/** A TIMESTAMP argument or result: seconds since 1970, and the nanosecond of that second. */
public final class Timestamp {
    public static final int SECONDS_PER_DAY = 86_400;
    public static final int NANOS_PER_SECOND = 1_000_000_000;
    /** 1400-01-01 00:00:00. */
    public static final long MIN_SECONDS = -17_987_443_200L;
    /** 9999-12-31 23:59:59. */
    public static final long MAX_SECONDS = 253_402_300_799L;

    private long seconds;
    private long nanos;

    public static boolean isInRange(long seconds) {
        return seconds >= MIN_SECONDS && seconds <= MAX_SECONDS;
    }

    public void load(long newSeconds, long newNanos) {
        seconds = newSeconds;
        nanos = newNanos;
    }

    /** Sets a result, which is NULL outside the years 1400 to 9999. */
    public void set(long newSeconds, long newNanos, Nulls nulls) {
        load(newSeconds, newNanos);
        if (!isInRange(newSeconds)) {
            nulls.returnNull();
        }
    }

    /** As {@link #set}, but a NULL comes with a warning. */
    public void setOrWarn(long newSeconds, long newNanos, Nulls nulls) {
        load(newSeconds, newNanos);
        if (!isInRange(newSeconds)) {
            nulls.returnNull("a TIMESTAMP was moved out of the years 1400 to 9999, which gives NULL");
        }
    }

    public long seconds() {
        return seconds;
    }

    public long nanos() {
        return nanos;
    }

    /** Days since 1970. */
    public int day() {
        return (int) Math.floorDiv(seconds, SECONDS_PER_DAY);
    }

    public int secondOfDay() {
        return Math.floorMod(seconds, SECONDS_PER_DAY);
    }

    public int compare(Timestamp other) {
        return WideVector.compare(seconds, nanos, other.seconds, other.nanos);
    }
}

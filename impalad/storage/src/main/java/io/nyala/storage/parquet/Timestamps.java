package io.nyala.storage.parquet;

import io.nyala.columns.BytesVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.encoding.LittleEndian;
import io.nyala.storage.format.ReadOptions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;

/** The two ways to store a timestamp. One outside the years 1400 to 9999 is read as NULL. */
sealed interface Timestamps extends ValueType {
    int NANOS_PER_SECOND = 1_000_000_000;
    long SECONDS_PER_DAY = 86_400;
    long FIRST_SECOND = LocalDate.of(1400, 1, 1).toEpochSecond(LocalTime.MIN, ZoneOffset.UTC);
    long LAST_SECOND = LocalDate.of(9999, 12, 31).toEpochSecond(LocalTime.MAX, ZoneOffset.UTC);

    /** The clock that stored timestamps were read from. */
    enum Clock {
        UTC,
        LOCAL,
        UNDECLARED
    }

    Clock clock();

    @Override
    default SqlType sqlType() {
        return SqlType.TIMESTAMP;
    }

    /** The zone into which values of {@code type} are shifted: UTC if they stay as they are. */
    static ZoneId zoneFor(ValueType type, ReadOptions options, Writer writer) {
        boolean isInstant = type instanceof Timestamps timestamps
                && switch (timestamps.clock()) {
                    case UTC -> true;
                    case LOCAL -> false;
                    case UNDECLARED -> options.convertLegacyHiveTimestamps() && writer.mayBeHive();
                };
        return isInstant ? options.timeZone().normalized() : ZoneOffset.UTC;
    }

    private static WideVector inZone(long[] seconds, long[] nanos, int count, Scratch scratch, ZoneId zone) {
        if (!zone.equals(ZoneOffset.UTC)) {
            ZoneRules rules = zone.getRules();
            for (int i = 0; i < count; i++) {
                Instant instant = Instant.ofEpochSecond(Math.clamp(seconds[i], FIRST_SECOND, LAST_SECOND));
                seconds[i] += rules.getOffset(instant).getTotalSeconds();
            }
        }
        return new WideVector(seconds, nanos, scratch.nullOutside(seconds, count, FIRST_SECOND, LAST_SECOND), count);
    }

    /** Ticks since 1970. */
    record Int64(int ticksPerSecond, Clock clock) implements Timestamps {
        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            long[] ticks = ((LongVector) stored).values();
            long[] seconds = scratch.highs();
            long[] nanos = scratch.longs();
            long nanosPerTick = NANOS_PER_SECOND / ticksPerSecond;
            for (int i = 0; i < stored.size(); i++) {
                seconds[i] = Math.floorDiv(ticks[i], ticksPerSecond);
                nanos[i] = (ticks[i] - seconds[i] * ticksPerSecond) * nanosPerTick;
            }
            return inZone(seconds, nanos, stored.size(), scratch, zone);
        }
    }

    /** The nanosecond of the day in eight bytes, then the Julian day in four. */
    record Int96() implements Timestamps {
        private static final long JULIAN_DAY_OF_1970 = 2_440_588;

        @Override
        public Clock clock() {
            return Clock.UNDECLARED;
        }

        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            BytesVector bytes = (BytesVector) stored;
            long[] seconds = scratch.highs();
            long[] nanos = scratch.longs();
            for (int i = 0; i < bytes.size(); i++) {
                long nanoOfDay = LittleEndian.longAt(bytes.data(), bytes.starts()[i]);
                long day = LittleEndian.intAt(bytes.data(), bytes.starts()[i] + Long.BYTES) - JULIAN_DAY_OF_1970;
                seconds[i] = day * SECONDS_PER_DAY + Math.floorDiv(nanoOfDay, NANOS_PER_SECOND);
                nanos[i] = Math.floorMod(nanoOfDay, NANOS_PER_SECOND);
            }
            return inZone(seconds, nanos, bytes.size(), scratch, zone);
        }
    }
}

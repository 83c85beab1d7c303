package io.nyala.iceberg.read;

import static io.nyala.iceberg.IcebergTypes.MICROS_PER_SECOND;
import static io.nyala.iceberg.IcebergTypes.NANOS_PER_MICRO;

import io.nyala.columns.BytesVector;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.JavaValues;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.WideVector;
import io.nyala.functions.call.Timestamp;
import io.nyala.iceberg.IcebergTypes;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.Meaning;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.time.FileCalendar;
import io.nyala.storage.time.WriterClock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongBinaryOperator;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** What a query sees of the values that SQL has no type for: times and UUIDs as text, and instants on its own clock. */
final class ShownValues {
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final int UUID_BYTES = 16;

    private ShownValues() {}

    static Optional<Meaning.Mapping> mappingOf(Type type, ZoneId zone) {
        return switch (type.typeId()) {
            case TIME -> Optional.of(new AsText(SqlType.BIGINT, ShownValues::timeAt));
            case UUID -> Optional.of(new AsText(SqlType.BINARY, ShownValues::uuidAt));
            default ->
                IcebergTypes.isInstant(type) && !zone.normalized().equals(ZoneOffset.UTC)
                        ? Optional.of(new OnClock(WriterClock.of(zone, FileCalendar.PROLEPTIC)))
                        : Optional.empty();
        };
    }

    /** Of a value as Iceberg's metadata holds it. */
    static Meaning constant(Type type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return new Meaning.Constant(Value.NULL);
        }
        Value stored = switch (type.typeId()) {
            case DATE ->
                (int) value >= FIRST_DAY && (int) value <= FileCalendar.LAST_DAY
                        ? new Value.OfLong((int) value)
                        : Value.NULL;
            case TIME -> new Value.OfLong((long) value);
            case TIMESTAMP -> timestamp((long) value);
            case UUID -> Value.ofBytes(UUIDUtil.convert((UUID) value), 0, UUID_BYTES);
            default -> JavaValues.of(value, IcebergTypes.toSql(type));
        };
        Value shown = mappingOf(type, zone)
                .map(mapping -> mapping.apply(
                                ConstantVector.of(mapping.storedType(), stored, 1)
                                        .value(),
                                () -> {})
                        .valueAt(0))
                .orElse(stored);
        return shown.equals(Value.NULL) ? new Meaning.ConstantOutOfRange() : new Meaning.Constant(shown);
    }

    private static Value timestamp(long micros) {
        long second = Math.floorDiv(micros, MICROS_PER_SECOND);
        return Timestamp.isInRange(second)
                ? new Value.OfWide(second, Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO)
                : Value.NULL;
    }

    private static String timeAt(FlatVector times, int row) {
        long micros = ((LongVector) times).values()[row];
        CorruptDataException.check(
                micros >= 0 && micros < Timestamp.SECONDS_PER_DAY * MICROS_PER_SECOND, "a time lies outside the day");
        return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(micros * NANOS_PER_MICRO));
    }

    private static String uuidAt(FlatVector uuids, int row) {
        BytesVector bytes = (BytesVector) uuids;
        CorruptDataException.check(bytes.lengths()[row] == UUID_BYTES, "a UUID does not have 16 bytes");
        return UUIDUtil.convert(bytes.data(), bytes.starts()[row]).toString();
    }

    private interface Spelling {
        String of(FlatVector values, int row);
    }

    private record AsText(SqlType storedType, Spelling spelling) implements Meaning.Mapping {
        @Override
        public FlatVector apply(FlatVector stored, Runnable outOfRange) {
            VectorBuilder texts = VectorBuilder.of(SqlType.STRING);
            for (int row = 0; row < stored.size(); row++) {
                texts.append(stored.isNull(row) ? Value.NULL : Value.ofText(spelling.of(stored, row)));
            }
            return texts.build();
        }

        @Override
        public ColumnStatistics apply(ColumnStatistics stored) {
            return stored.withBounds(null, null);
        }
    }

    private record OnClock(WriterClock clock) implements Meaning.Mapping {
        @Override
        public SqlType storedType() {
            return SqlType.TIMESTAMP;
        }

        @Override
        public FlatVector apply(FlatVector stored, Runnable outOfRange) {
            WideVector instants = (WideVector) stored;
            long[] seconds = new long[stored.size()];
            boolean[] nulls = new boolean[stored.size()];
            boolean hasNulls = false;
            for (int row = 0; row < seconds.length; row++) {
                long second = clock.wallSecond(instants.highs()[row]);
                nulls[row] = stored.isNull(row) || !Timestamp.isInRange(second);
                if (nulls[row] && !stored.isNull(row)) {
                    outOfRange.run();
                }
                seconds[row] = nulls[row] ? 0 : second;
                hasNulls |= nulls[row];
            }
            return new WideVector(seconds, instants.lows(), hasNulls ? nulls : null, seconds.length);
        }

        @Override
        public ColumnStatistics apply(ColumnStatistics stored) {
            Value min = bound(stored.min(), Timestamp.SECONDS_PER_DAY, Math::min);
            Value max = bound(stored.max(), -Timestamp.SECONDS_PER_DAY, Math::max);
            return new ColumnStatistics(
                    min, max, stored.mayHaveNulls() || min == null || max == null, stored.mayHaveValues());
        }

        /** A clock may be set back within the range, so the offset that holds a day further in counts too. */
        private @Nullable Value bound(@Nullable Value stored, long inwards, LongBinaryOperator outer) {
            if (!(stored instanceof Value.OfWide(long second, long nano))) {
                return null;
            }
            long shown = outer.applyAsLong(clock.wallSecond(second), clock.wallSecond(second + inwards) - inwards);
            return Timestamp.isInRange(shown) ? new Value.OfWide(shown, nano) : null;
        }
    }
}

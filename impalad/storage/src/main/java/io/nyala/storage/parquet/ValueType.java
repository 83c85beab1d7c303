package io.nyala.storage.parquet;

import io.nyala.columns.BytesVector;
import io.nyala.columns.DoubleVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.WideVector;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.encoding.LittleEndian;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;

/** What stored values mean. Encodings know only bits and bytes, and this turns those into values of a SQL type. */
sealed interface ValueType
        permits ValueType.AsStored,
                ValueType.Unsigned,
                ValueType.UnsignedLong,
                ValueType.FloatingPoint,
                ValueType.HalfFloat,
                ValueType.Date,
                BinaryDecimal,
                Timestamps {
    SqlType sqlType();

    /**
     * The result may use the arrays of {@code stored} and of {@code scratch}, and is NULL where SQL's type has no such
     * value.
     *
     * @param stored what a {@link ValueDecoder} gave
     * @param zone the zone into which timestamps are shifted
     */
    FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone);

    record AsStored(SqlType sqlType) implements ValueType {
        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            return stored;
        }
    }

    record Unsigned(SqlType sqlType, int bits) implements ValueType {
        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            long[] values = ((LongVector) stored).values();
            long mask = (1L << bits) - 1;
            for (int i = 0; i < stored.size(); i++) {
                values[i] &= mask;
            }
            return stored;
        }
    }

    record UnsignedLong() implements ValueType {
        @Override
        public SqlType sqlType() {
            return SqlType.decimal(20, 0);
        }

        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            long[] highs = scratch.highs();
            Arrays.fill(highs, 0, stored.size(), 0);
            return new WideVector(highs, ((LongVector) stored).values(), null, stored.size());
        }
    }

    record FloatingPoint(SqlType sqlType) implements ValueType {
        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            long[] bits = ((LongVector) stored).values();
            double[] values = scratch.doubles();
            int count = stored.size();
            if (sqlType.equals(SqlType.FLOAT)) {
                for (int i = 0; i < count; i++) {
                    values[i] = Float.intBitsToFloat((int) bits[i]);
                }
            } else {
                for (int i = 0; i < count; i++) {
                    values[i] = Double.longBitsToDouble(bits[i]);
                }
            }
            return new DoubleVector(values, null, count);
        }
    }

    record HalfFloat() implements ValueType {
        @Override
        public SqlType sqlType() {
            return SqlType.FLOAT;
        }

        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            BytesVector bytes = (BytesVector) stored;
            double[] values = scratch.doubles();
            for (int i = 0; i < bytes.size(); i++) {
                values[i] = Float.float16ToFloat((short) LittleEndian.intAt(bytes.data(), bytes.starts()[i]));
            }
            return new DoubleVector(values, null, bytes.size());
        }
    }

    record Date() implements ValueType {
        private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
        private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

        @Override
        public SqlType sqlType() {
            return SqlType.DATE;
        }

        @Override
        public FlatVector interpret(FlatVector stored, Scratch scratch, ZoneId zone) {
            long[] days = ((LongVector) stored).values();
            return stored.withNulls(scratch.nullOutside(days, stored.size(), FIRST_DAY, LAST_DAY));
        }
    }
}

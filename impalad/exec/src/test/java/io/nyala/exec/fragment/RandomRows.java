package io.nyala.exec.fragment;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.metadata.type.SqlType;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded rows with many duplicates, NULLs and extreme values. */
final class RandomRows {
    static final List<SqlType> TYPES = List.of(SqlType.BIGINT, SqlType.DOUBLE, SqlType.decimal(30, 2), SqlType.STRING);

    /** A type that only passes through operators. */
    static final SqlType NESTED = SqlType.map(SqlType.BIGINT, SqlType.array(SqlType.STRING));

    private RandomRows() {}

    /** Adds a value of {@link #NESTED} to each row: the same to rows that are equal. */
    static List<List<Value>> withNested(List<List<Value>> rows) {
        return rows.stream()
                .map(row -> Fragments.concat(row, List.of(row.getFirst().isNull() ? Value.NULL : nested(row))))
                .toList();
    }

    private static Value nested(List<Value> row) {
        int number = row.hashCode();
        Value texts = new Value.OfList(Collections.nCopies(number & 3, Value.ofText("s" + number)));
        Value entry = new Value.OfStruct(List.of(new Value.OfLong(number), number % 5 == 0 ? Value.NULL : texts));
        return new Value.OfList(Collections.nCopies(Math.floorMod(number, 3), entry));
    }

    static List<SqlType> types(Random random, int count) {
        // Mostly BIGINT, which has the most special cases.
        return Stream.generate(() -> random.nextBoolean() ? SqlType.BIGINT : TYPES.get(random.nextInt(TYPES.size())))
                .limit(count)
                .toList();
    }

    static List<List<Value>> rows(Random random, List<SqlType> types, int count, int distinct, long stride) {
        int nullPercent = random.nextBoolean() ? 0 : 15;
        return Stream.generate(() -> types.stream()
                        .map(type -> random.nextInt(100) < nullPercent
                                ? Value.NULL
                                : value(type, random.nextInt(distinct) - distinct / 2, stride))
                        .toList())
                .limit(count)
                .toList();
    }

    static long stride(Random random) {
        return List.of(1L, 1L, 40_000L, Long.MAX_VALUE / 3).get(random.nextInt(4));
    }

    private static Value value(SqlType type, int number, long stride) {
        return switch (Layout.of(type)) {
            case LONG -> new Value.OfLong(number * stride);
            case DOUBLE -> new Value.OfDouble(number == 1 ? Double.NaN : number * 0.5);
            case WIDE -> Value.OfWide.of(BigInteger.valueOf(number).multiply(BigInteger.valueOf(stride)));
            case BYTES -> Value.ofText("é\0x".repeat(Math.abs(number) % 6) + (number % 3 == 0 ? "" : number));
            case LIST, STRUCT -> throw Layout.notScalar();
        };
    }
}

package io.nyala.shell.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.jspecify.annotations.Nullable;

/** Turns HiveServer2's columns into rows of text. */
final class RowText {
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int LARGEST_PLAIN_EXPONENT = 15;

    private RowText() {}

    static List<List<String>> of(@Nullable TRowSet rowSet, List<TTypeId> types) {
        List<TColumn> values = rowSet == null ? null : rowSet.getColumns();
        if (values == null || values.isEmpty()) {
            return List.of();
        }
        List<List<String>> columns = IntStream.range(0, types.size())
                .mapToObj(i -> column(values.get(i), types.get(i)))
                .toList();
        return IntStream.range(0, columns.getFirst().size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
    }

    private static List<String> column(TColumn column, TTypeId type) {
        return switch (column.getSetField()) {
            case BOOL_VAL ->
                text(column.getBoolVal().getValues(), column.getBoolVal().getNulls(), String::valueOf);
            case BYTE_VAL ->
                text(column.getByteVal().getValues(), column.getByteVal().getNulls(), String::valueOf);
            case I16_VAL ->
                text(column.getI16Val().getValues(), column.getI16Val().getNulls(), String::valueOf);
            case I32_VAL ->
                text(column.getI32Val().getValues(), column.getI32Val().getNulls(), String::valueOf);
            case I64_VAL ->
                text(column.getI64Val().getValues(), column.getI64Val().getNulls(), String::valueOf);
            case DOUBLE_VAL ->
                text(column.getDoubleVal().getValues(), column.getDoubleVal().getNulls(), x -> floating(x, type));
            case STRING_VAL ->
                text(column.getStringVal().getValues(), column.getStringVal().getNulls(), s -> s);
            case BINARY_VAL ->
                text(
                        column.getBinaryVal().getValues(),
                        column.getBinaryVal().getNulls(),
                        bytes -> UTF_8.decode(bytes).toString());
        };
    }

    private static <T> List<String> text(@Nullable List<T> values, byte[] nullBits, Function<T, String> format) {
        BitSet nulls = BitSet.valueOf(nullBits);
        List<String> texts = new ArrayList<>(requireNonNull(values).size());
        for (int i = 0; i < values.size(); i++) {
            texts.add(nulls.get(i) ? "NULL" : format.apply(values.get(i)));
        }
        return texts;
    }

    /** The shortest digits that identify the value, with an exponent only where impala-shell has one. */
    private static String floating(double value, TTypeId type) {
        String shortest = type == TTypeId.FLOAT_TYPE ? Float.toString((float) value) : Double.toString(value);
        if (!shortest.contains("E")) {
            return shortest;
        }
        BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent < SMALLEST_PLAIN_EXPONENT || exponent > LARGEST_PLAIN_EXPONENT) {
            return String.format(
                    Locale.ROOT, "%se%+03d", digits.scaleByPowerOfTen(-exponent).toPlainString(), exponent);
        }
        return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }
}

package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TColumn;
import org.apache.hive.service.rpc.thrift.TRowSet;
import org.apache.hive.service.rpc.thrift.TTypeId;
import org.jspecify.annotations.Nullable;

/** Turns HiveServer2's columns into rows of text. */
final class RowText {
    private static final int SMALLEST_PLAIN_EXPONENT = -4;
    private static final int LARGEST_PLAIN_EXPONENT = 15;

    private RowText() {}

    static List<List<String>> of(@Nullable TRowSet rowSet, List<TTypeId> types, Notation notation) {
        List<TColumn> values = rowSet == null ? null : rowSet.getColumns();
        if (values == null || values.isEmpty()) {
            return List.of();
        }
        String[][] columns = new String[types.size()][];
        Arrays.setAll(columns, i -> column(values.get(i), types.get(i), notation));
        List<List<String>> rows = new ArrayList<>(columns[0].length);
        for (int row = 0; row < columns[0].length; row++) {
            String[] cells = new String[columns.length];
            for (int i = 0; i < cells.length; i++) {
                cells[i] = columns[i][row];
            }
            rows.add(Arrays.asList(cells));
        }
        return rows;
    }

    private static String[] column(TColumn column, TTypeId type, Notation notation) {
        String none = notation.ofNull();
        return switch (column.getSetField()) {
            case BOOL_VAL ->
                text(column.getBoolVal().getValues(), column.getBoolVal().getNulls(), none, String::valueOf);
            case BYTE_VAL ->
                text(column.getByteVal().getValues(), column.getByteVal().getNulls(), none, String::valueOf);
            case I16_VAL ->
                text(column.getI16Val().getValues(), column.getI16Val().getNulls(), none, String::valueOf);
            case I32_VAL ->
                text(column.getI32Val().getValues(), column.getI32Val().getNulls(), none, String::valueOf);
            case I64_VAL ->
                text(column.getI64Val().getValues(), column.getI64Val().getNulls(), none, String::valueOf);
            case DOUBLE_VAL ->
                text(
                        column.getDoubleVal().getValues(),
                        column.getDoubleVal().getNulls(),
                        none,
                        x -> notation.ofFloating(x, floating(x, type)));
            case STRING_VAL ->
                text(
                        column.getStringVal().getValues(),
                        column.getStringVal().getNulls(),
                        none,
                        text -> type == TTypeId.DECIMAL_TYPE ? text : notation.ofText(text));
            case BINARY_VAL ->
                text(column.getBinaryVal().getValues(), column.getBinaryVal().getNulls(), none, notation::ofBytes);
        };
    }

    private static <T> String[] text(
            @Nullable List<T> values, byte[] nullBits, String none, Function<T, String> format) {
        BitSet nulls = BitSet.valueOf(nullBits);
        String[] texts = new String[requireNonNull(values).size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = nulls.get(i) ? none : format.apply(values.get(i));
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

package io.nyala.hbase.pushdown;

import com.google.protobuf.ByteString;
import io.nyala.hbase.table.Encoding;
import io.nyala.hbase.table.MappedColumn;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Constant;
import java.util.List;

/** Finds the bytes in which the values that meet a condition may be stored. */
public final class StoredForms {
    /** HBase refuses to look for a key of nearly 32 KB. */
    private static final int MAX_CONSTANT_LENGTH = 16 << 10;

    private StoredForms() {}

    /** The keys of the rows that may meet all the conditions. */
    public static ByteRanges ofKey(List<Condition> conditions, MappedColumn.Key key) {
        // No row has the empty key, and to HBase it means that a range is open.
        ByteRanges possible = ByteRanges.between(ByteRanges.after(ByteString.EMPTY), null);
        return conditions.stream().map(condition -> ofKey(condition, key)).reduce(possible, ByteRanges::and);
    }

    private static ByteRanges ofKey(Condition condition, MappedColumn.Key key) {
        return switch (condition.getOperator()) {
            case AND -> ofKey(condition.getOperandsList(), key);
            case OR ->
                ByteRanges.union(
                        condition.getOperandsList().stream().flatMap(operand -> ofKey(operand, key).ranges().stream()));
            default ->
                condition.getColumn().equals(key.field().name())
                        ? of(condition, key.field().type(), key.encoding())
                        : ByteRanges.ALL;
        };
    }

    /** For a test of one column. Text spells a number in many ways, and not in its order, so it can be anything. */
    static ByteRanges of(Condition test, SqlType type, Encoding encoding) {
        List<Constant> constants = test.getConstantsList();
        if (constants.isEmpty() || encoding == Encoding.TEXT) {
            return ByteRanges.ALL;
        } else if (encoding == Encoding.VERBATIM) {
            boolean areShort =
                    constants.stream().allMatch(constant -> constant.getBytes().size() <= MAX_CONSTANT_LENGTH);
            return areShort && (type.equals(SqlType.STRING) || type.equals(SqlType.BINARY))
                    ? ofBytes(test)
                    : ByteRanges.ALL;
        } else if (type.isInteger()) {
            return ofInteger(test, type);
        }
        // Neither zero nor NaN is offered, and any other number has one form. True has many.
        return type.isFloatingPoint() && test.getOperator() == Condition.Operator.IN
                ? ByteRanges.points(constants.stream()
                        .map(constant -> ByteString.copyFrom(Encoding.fixed(constant.getReal(), type))))
                : ByteRanges.ALL;
    }

    private static ByteRanges ofBytes(Condition test) {
        ByteString bytes = test.getConstants(0).getBytes();
        ByteString after = ByteRanges.after(bytes);
        return switch (test.getOperator()) {
            case IN -> ByteRanges.points(test.getConstantsList().stream().map(Constant::getBytes));
            case NOT_EQUAL -> ByteRanges.between(ByteString.EMPTY, bytes).or(ByteRanges.between(after, null));
            case LESS -> ByteRanges.between(ByteString.EMPTY, bytes);
            case LESS_OR_EQUAL -> ByteRanges.between(ByteString.EMPTY, after);
            case GREATER -> ByteRanges.between(after, null);
            case GREATER_OR_EQUAL -> ByteRanges.between(bytes, null);
            default -> ByteRanges.ALL;
        };
    }

    private static ByteRanges ofInteger(Condition test, SqlType type) {
        long max = Long.MAX_VALUE >> (Long.SIZE - Encoding.width(type) * Byte.SIZE);
        long min = -max - 1;
        long value = test.getConstants(0).getInteger();
        ByteRanges none = new ByteRanges(List.of());
        return switch (test.getOperator()) {
            case IN ->
                ByteRanges.points(test.getConstantsList().stream().map(constant -> fixed(constant.getInteger(), type)));
            case LESS -> value == min ? none : integers(min, value - 1, type);
            case LESS_OR_EQUAL -> integers(min, value, type);
            case GREATER -> value == max ? none : integers(value + 1, max, type);
            case GREATER_OR_EQUAL -> integers(value, max, type);
            default -> ByteRanges.ALL;
        };
    }

    /** The bytes of negative numbers sort after those of the others. */
    private static ByteRanges integers(long first, long last, SqlType type) {
        return first < 0 && last >= 0
                ? integers(first, -1, type).or(integers(0, last, type))
                : ByteRanges.between(fixed(first, type), ByteRanges.after(fixed(last, type)));
    }

    private static ByteString fixed(long value, SqlType type) {
        return ByteString.copyFrom(Encoding.fixed(value, type));
    }
}

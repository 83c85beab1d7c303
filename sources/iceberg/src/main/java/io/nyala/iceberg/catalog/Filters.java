package io.nyala.iceberg.catalog;

import static io.nyala.iceberg.IcebergTypes.MICROS_PER_SECOND;
import static io.nyala.iceberg.IcebergTypes.NANOS_PER_MICRO;

import io.nyala.iceberg.IcebergTypes;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Constant;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Conditions as Iceberg's expressions, each true of at least the rows that pass.
 *
 * @param schema the one whose columns the conditions name
 * @param present the table's now. The library may look a name up in either, so only one that means the same is used
 */
record Filters(Schema schema, Schema present) {
    /** A condition shows an instant on the query's clock, which is unknown here but never further than this from UTC. */
    private static final long MAX_OFFSET_MICROS = Duration.ofHours(18).toSeconds() * MICROS_PER_SECOND;

    /** Beyond this the library does not look at a list, so its ends are given too. */
    private static final int MAX_POINTS = 200;

    /** The stored values that a constant may stand for. */
    private record Span(Object low, Object high) {
        boolean isPoint() {
            return low.equals(high);
        }
    }

    Expression of(List<Condition> conditions) {
        return join(conditions, Expressions::and, Expressions.alwaysTrue());
    }

    /** As a balanced tree, since the library's visitors recurse. */
    private Expression join(List<Condition> operands, BinaryOperator<Expression> operator, Expression ifNone) {
        int half = operands.size() / 2;
        return switch (operands.size()) {
            case 0 -> ifNone;
            case 1 -> of(operands.getFirst());
            default ->
                operator.apply(
                        join(operands.subList(0, half), operator, ifNone),
                        join(operands.subList(half, operands.size()), operator, ifNone));
        };
    }

    private Expression of(Condition condition) {
        return switch (condition.getOperator()) {
            case AND -> of(condition.getOperandsList());
            case OR -> join(condition.getOperandsList(), Expressions::or, Expressions.alwaysTrue());
            default -> test(ColumnChanges.find(schema, condition.getColumn()), condition);
        };
    }

    private Expression test(NestedField column, Condition condition) {
        NestedField now = present.findField(column.name());
        if (now == null || now.fieldId() != column.fieldId() || !now.type().equals(column.type())) {
            return Expressions.alwaysTrue();
        }
        Type.TypeID type = column.type().typeId();
        String name = column.name();
        if (condition.getOperator() == Condition.Operator.IS_NULL) {
            // A stored value outside the range of SQL's type is read as NULL.
            return type == Type.TypeID.DATE || type == Type.TypeID.TIMESTAMP
                    ? Expressions.alwaysTrue()
                    : Expressions.isNull(name);
        }
        List<Span> spans = condition.getConstantsList().stream()
                .flatMap(constant -> spanOf(column.type(), constant).stream())
                .toList();
        if (spans.isEmpty() || spans.size() < condition.getConstantsCount()) {
            return Expressions.notNull(name);
        }
        Span span = spans.getFirst();
        Expression comparison = switch (condition.getOperator()) {
            case IN -> among(column, spans);
            case NOT_EQUAL -> span.isPoint() ? Expressions.notEqual(name, span.low()) : Expressions.alwaysTrue();
            case LESS -> Expressions.lessThan(name, span.high());
            case LESS_OR_EQUAL -> Expressions.lessThanOrEqual(name, span.high());
            case GREATER -> Expressions.greaterThan(name, span.low());
            case GREATER_OR_EQUAL -> Expressions.greaterThanOrEqual(name, span.low());
            default -> Expressions.alwaysTrue();
        };
        return Expressions.and(Expressions.notNull(name), comparison);
    }

    private static Expression among(NestedField column, List<Span> spans) {
        boolean arePoints = spans.stream().allMatch(Span::isPoint);
        Expression points = arePoints
                ? Expressions.in(column.name(), spans.stream().map(Span::low).toList())
                : Expressions.alwaysTrue();
        if (arePoints && spans.size() <= MAX_POINTS) {
            return points;
        }
        Comparator<Object> order = Comparators.forType(column.type().asPrimitiveType());
        return Expressions.and(
                points,
                Expressions.greaterThanOrEqual(
                        column.name(), spans.stream().map(Span::low).min(order).orElseThrow()),
                Expressions.lessThanOrEqual(
                        column.name(), spans.stream().map(Span::high).max(order).orElseThrow()));
    }

    /** Empty where the library would not compare as SQL does, as for a time or a UUID, which SQL sees as text. */
    private static Optional<Span> spanOf(Type type, Constant constant) {
        if (type.typeId() == Type.TypeID.TIMESTAMP) {
            Constant.Time time = constant.getTimestamp();
            long second = time.getEpochSecond() * MICROS_PER_SECOND;
            long slack = IcebergTypes.isInstant(type) ? MAX_OFFSET_MICROS : 0;
            return Optional.of(new Span(
                    second + time.getNano() / NANOS_PER_MICRO - slack,
                    second + Math.ceilDiv(time.getNano(), NANOS_PER_MICRO) + slack));
        }
        Object value = switch (type.typeId()) {
            case BOOLEAN -> constant.getTruth();
            case INTEGER -> Math.toIntExact(constant.getInteger());
            case LONG -> constant.getInteger();
            case FLOAT -> (float) constant.getReal();
            case DOUBLE -> constant.getReal();
            case DECIMAL -> new BigDecimal(constant.getDecimal());
            case DATE -> constant.getEpochDay();
            case STRING ->
                constant.getBytes().isValidUtf8() ? constant.getBytes().toStringUtf8() : null;
            case BINARY -> ByteBuffer.wrap(constant.getBytes().toByteArray());
            default -> null;
        };
        return Optional.ofNullable(value).map(point -> new Span(point, point));
    }
}

package io.nyala.kudu;

import static java.util.Objects.requireNonNull;

import io.nyala.metadata.source.Constants;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Condition.Operator;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.Type;
import org.apache.kudu.client.KuduPredicate;
import org.apache.kudu.client.KuduPredicate.ComparisonOp;

/** Makes predicates that every wanted row passes. What Kudu might judge otherwise than SQL is left out. */
public final class KuduPredicates {
    private KuduPredicates() {}

    public static Stream<KuduPredicate> of(Condition condition, Schema schema) {
        return switch (condition.getOperator()) {
            case AND -> condition.getOperandsList().stream().flatMap(operand -> of(operand, schema));
            case OR -> asList(condition).stream().flatMap(list -> of(list, schema));
            default ->
                KuduColumns.find(schema, condition.getColumn()).flatMap(column -> of(condition, column)).stream();
        };
    }

    /** Kudu has no OR, but {@code a = 1 OR a = 2} is a list. */
    private static Optional<Condition> asList(Condition or) {
        Condition.Builder list = Condition.newBuilder().setOperator(Operator.IN);
        for (Condition operand : or.getOperandsList()) {
            if (operand.getOperator() != Operator.IN
                    || !operand.getColumn().equals(or.getOperands(0).getColumn())) {
                return Optional.empty();
            }
            list.setColumn(operand.getColumn()).addAllConstants(operand.getConstantsList());
        }
        return Optional.of(list.build());
    }

    private static Optional<KuduPredicate> of(Condition condition, ColumnSchema column) {
        List<Object> values = condition.getConstantsList().stream()
                .map(constant -> requireNonNull(Constants.toJava(constant)))
                .toList();
        return switch (condition.getOperator()) {
            case IN -> in(column, values);
            case LESS -> compare(column, ComparisonOp.LESS, values.getFirst());
            case LESS_OR_EQUAL -> compare(column, ComparisonOp.LESS_EQUAL, values.getFirst());
            case GREATER -> compare(column, ComparisonOp.GREATER, values.getFirst());
            case GREATER_OR_EQUAL -> compare(column, ComparisonOp.GREATER_EQUAL, values.getFirst());
            case IS_NOT_NULL, NOT_EQUAL -> Optional.of(KuduPredicate.newIsNotNullPredicate(column));
            // A time outside the years of TIMESTAMP is read as NULL.
            case IS_NULL ->
                column.getType() == Type.UNIXTIME_MICROS
                        ? Optional.empty()
                        : Optional.of(KuduPredicate.newIsNullPredicate(column));
            case AND, OR, UNRECOGNIZED -> Optional.empty();
        };
    }

    /** @param values as {@code Constants.toJava} gives them */
    public static Optional<KuduPredicate> in(ColumnSchema column, List<Object> values) {
        List<Object> comparable = values.stream()
                .flatMap(value -> comparable(column, value).stream())
                .toList();
        return comparable.size() == values.size()
                ? Optional.of(KuduPredicate.newInListPredicate(column, comparable))
                : Optional.empty();
    }

    private static Optional<KuduPredicate> compare(ColumnSchema column, ComparisonOp operator, Object value) {
        if (value instanceof LocalDateTime time
                && time.get(ChronoField.NANO_OF_SECOND) % KuduColumns.NANOS_PER_MICRO != 0) {
            // No stored time lies between this one and the microsecond before it.
            boolean wantsEarlier = operator == ComparisonOp.LESS || operator == ComparisonOp.LESS_EQUAL;
            return compare(
                    column,
                    wantsEarlier ? ComparisonOp.LESS_EQUAL : ComparisonOp.GREATER,
                    time.truncatedTo(ChronoUnit.MICROS));
        }
        return comparable(column, value).map(bound -> KuduPredicate.newComparisonPredicate(column, operator, bound));
    }

    /** Kudu steps to the next number to turn one comparison into another, which is unsafe near zero and the ends. */
    private static Optional<Object> comparable(ColumnSchema column, Object value) {
        boolean isExtreme = value instanceof Double real
                && !(Math.abs(real) > Float.MIN_NORMAL && Math.abs(real) < Float.MAX_VALUE);
        return isExtreme ? Optional.empty() : KuduColumns.exactly(value, column);
    }
}

package io.nyala.exec.scan;

import io.nyala.columns.Value;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.functions.Coercion;
import io.nyala.functions.Operators;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import io.nyala.storage.scan.ColumnPath;
import io.nyala.storage.scan.ValueDomain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the values that columns must have for a predicate to be true. A domain may be too wide but never too narrow,
 * and a column that has none may hold anything.
 */
final class Domains {
    private Domains() {}

    /** By column, for all of the conjuncts together. */
    static Map<ColumnPath, ValueDomain> ofAll(List<Expression> conjuncts) {
        Map<ColumnPath, ValueDomain> domains = new HashMap<>();
        for (Expression conjunct : conjuncts) {
            of(conjunct).forEach((column, domain) -> domains.merge(column, domain, ValueDomain::intersect));
        }
        return domains;
    }

    static ValueDomain of(RuntimeFilter filter) {
        return filter.values().map(ValueDomain::in).orElseGet(() -> ValueDomain.between(filter.min(), filter.max()));
    }

    private static Map<ColumnPath, ValueDomain> of(Expression predicate) {
        return switch (predicate.getFormCase()) {
            case AND -> ofAll(predicate.getAnd().getItemsList());
            case OR ->
                predicate.getOr().getItemsList().stream()
                        .map(Domains::of)
                        .reduce(Domains::union)
                        .orElse(Map.of());
            case COLUMN, FIELD -> restrict(predicate, ValueDomain.equalTo(Value.TRUE));
            case IS_NULL -> restrict(predicate.getIsNull(), ValueDomain.ONLY_NULL);
            case IN_LIST ->
                restrict(
                        predicate.getInList().getValue(),
                        ValueDomain.in(predicate.getInList().getItemsList().stream()
                                .map(Value::fromProto)
                                .toList()));
            case CALL ->
                ofCall(predicate.getCall().getFunction(), predicate.getCall().getArgumentsList());
            default -> Map.of();
        };
    }

    /** Only a column that both sides restrict is restricted. */
    private static Map<ColumnPath, ValueDomain> union(
            Map<ColumnPath, ValueDomain> left, Map<ColumnPath, ValueDomain> right) {
        Map<ColumnPath, ValueDomain> both = new HashMap<>();
        left.forEach((column, domain) -> {
            ValueDomain other = right.get(column);
            if (other != null) {
                both.put(column, domain.union(other));
            }
        });
        return both;
    }

    private static Map<ColumnPath, ValueDomain> ofCall(String function, List<Expression> arguments) {
        if (function.equals(Operators.NOT)) {
            Expression negated = arguments.getFirst();
            return negated.hasIsNull()
                    ? restrict(negated.getIsNull(), ValueDomain.NOT_NULL)
                    : restrict(negated, ValueDomain.equalTo(Value.FALSE));
        }
        // Decimals of different scales can be compared, and then their digits cannot.
        if (arguments.size() != 2
                || !arguments.getFirst().getType().equals(arguments.getLast().getType())) {
            return Map.of();
        }
        boolean literalIsLeft = arguments.getFirst().hasLiteral();
        Expression literal = literalIsLeft ? arguments.getFirst() : arguments.getLast();
        Expression operand = literalIsLeft ? arguments.getLast() : arguments.getFirst();
        if (!literal.hasLiteral()) {
            return Map.of();
        }
        return ofComparison(function, Value.fromProto(literal.getLiteral()), literalIsLeft)
                .map(domain -> restrict(operand, domain))
                .orElse(Map.of());
    }

    private static Optional<ValueDomain> ofComparison(String function, Value value, boolean literalIsLeft) {
        boolean inclusive = function.equals(Operators.LE) || function.equals(Operators.GE);
        return Optional.ofNullable(
                switch (function) {
                    case Operators.EQ -> ValueDomain.equalTo(value);
                    case Operators.NOT_DISTINCT -> value.isNull() ? ValueDomain.ONLY_NULL : ValueDomain.equalTo(value);
                    case Operators.NE -> ValueDomain.NOT_NULL;
                    case Operators.LT, Operators.LE ->
                        literalIsLeft ? ValueDomain.above(value, inclusive) : ValueDomain.below(value, inclusive);
                    case Operators.GT, Operators.GE ->
                        literalIsLeft ? ValueDomain.below(value, inclusive) : ValueDomain.above(value, inclusive);
                    default -> null;
                });
    }

    private static Map<ColumnPath, ValueDomain> restrict(Expression operand, ValueDomain domain) {
        Optional<ColumnPath> column = column(operand);
        return column.isPresent() ? Map.of(column.get(), domain) : Map.of();
    }

    /** The column or field whose values the operand has. A cast to a wider integer changes none. */
    private static Optional<ColumnPath> column(Expression operand) {
        if (operand.hasColumn()) {
            return Optional.of(ColumnPath.of(operand.getColumn()));
        }
        if (operand.hasField()) {
            return column(operand.getField().getStruct())
                    .map(struct -> struct.field(operand.getField().getIndex()));
        }
        if (!operand.getCall().getFunction().equals(Operators.CAST)) {
            return Optional.empty();
        }
        Expression source = operand.getCall().getArguments(0);
        SqlType from = SqlType.fromProto(source.getType());
        SqlType to = SqlType.fromProto(operand.getType());
        return from.isInteger() && to.isInteger() && Coercion.preservesValue(from, to)
                ? column(source)
                : Optional.empty();
    }
}

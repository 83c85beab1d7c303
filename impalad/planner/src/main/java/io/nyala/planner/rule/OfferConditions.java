package io.nyala.planner.rule;

import io.nyala.columns.JavaValues;
import io.nyala.columns.Value;
import io.nyala.functions.Operators;
import io.nyala.metadata.source.Constants;
import io.nyala.metadata.table.PartitionChoice;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.planner.expression.And;
import io.nyala.planner.expression.Call;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Comparison;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.InList;
import io.nyala.planner.expression.IsNull;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.expression.Or;
import io.nyala.planner.logical.Filter;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.Scan;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Condition.Operator;
import java.util.List;
import java.util.Optional;

/** Tells a table's source the simple parts of the filter above its scan. The filter stays whole. */
public final class OfferConditions implements Rule {
    @Override
    public Optional<Plan> apply(Plan plan) {
        if (!(plan instanceof Filter(Scan scan, List<Expr> conjuncts))
                || scan.table().source().isEmpty()
                || scan.candidates().isEmpty()) {
            return Optional.empty();
        }
        List<Condition> conditions = new Translator(scan).ofEach(conjuncts);
        PartitionChoice choice = scan.candidates().get();
        return conditions.equals(choice.conditions())
                ? Optional.empty()
                : Optional.of(Filter.of(scan.withCandidates(choice.meeting(conditions)), conjuncts));
    }

    /** Gives a condition that is true wherever an expression is, or none. */
    private record Translator(Scan scan) {
        List<Condition> ofEach(List<Expr> expressions) {
            return expressions.stream()
                    .flatMap(expression -> of(expression).stream())
                    .toList();
        }

        private Optional<Condition> of(Expr expression) {
            return switch (expression) {
                case And and ->
                    Optional.of(ofEach(and.operands()))
                            .filter(some -> !some.isEmpty())
                            .map(some -> join(Operator.AND, some));
                case Or or ->
                    Optional.of(ofEach(or.operands()))
                            .filter(some -> some.size() == or.operands().size())
                            .map(all -> join(Operator.OR, all));
                case IsNull(Expr operand) -> test(Operator.IS_NULL, operand, List.of());
                case InList(Expr operand, List<Expr> items) -> test(Operator.IN, operand, items);
                case Column column -> test(Operator.IN, column, List.of(Literal.TRUE));
                case Call call
                when call.function().equals(Operators.NOT) ->
                    call.arguments().getFirst() instanceof IsNull(Expr operand)
                            ? test(Operator.IS_NOT_NULL, operand, List.of())
                            : test(Operator.IN, call.arguments().getFirst(), List.of(Literal.FALSE));
                default -> Comparison.match(expression).flatMap(this::of);
            };
        }

        private Optional<Condition> of(Comparison comparison) {
            Operator operator = switch (comparison.operator()) {
                case EQUAL, NOT_DISTINCT -> Operator.IN;
                case NOT_EQUAL -> Operator.NOT_EQUAL;
                case LESS -> Operator.LESS;
                case LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
                case GREATER -> Operator.GREATER;
                case GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            };
            return test(operator, comparison.left(), List.of(comparison.right()));
        }

        private static Condition join(Operator operator, List<Condition> operands) {
            return Condition.newBuilder()
                    .setOperator(operator)
                    .addAllOperands(operands)
                    .build();
        }

        private Optional<Condition> test(Operator operator, Expr operand, List<Expr> items) {
            int output = scan.outputs().indexOf(operand);
            if (output < 0 || scan.virtualColumn(output).isPresent() || !isPlain(operand.type())) {
                return Optional.empty();
            }
            Condition.Builder condition = Condition.newBuilder()
                    .setOperator(operator)
                    .setColumn(scan.table()
                            .columns()
                            .get(scan.positions().get(output))
                            .name());
            for (Expr item : items) {
                if (!(item instanceof Literal(Value value, SqlType type))
                        || !type.equals(operand.type())
                        || !isOrdinary(value)) {
                    return Optional.empty();
                }
                condition.addConstants(Constants.of(JavaValues.toJava(value, type)));
            }
            return Optional.of(condition.build());
        }

        /** A CHAR is padded, and a VARCHAR cut, only when it is read. */
        private static boolean isPlain(SqlType type) {
            return !type.isNested() && type.kind() != TypeKind.CHAR && type.kind() != TypeKind.VARCHAR;
        }

        /** Libraries tell the two zeros apart, and SQL does not. */
        private static boolean isOrdinary(Value value) {
            return value instanceof Value.OfDouble(double number)
                    ? !Double.isNaN(number) && number != 0
                    : !value.isNull();
        }
    }
}

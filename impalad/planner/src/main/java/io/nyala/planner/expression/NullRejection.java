package io.nyala.planner.expression;

import java.util.List;
import java.util.Set;

/** Tells what becomes of an expression when some columns are all NULL, as on the padded side of an outer join. */
public final class NullRejection {
    private NullRejection() {}

    /** Whether one of the conjuncts is then sure not to be true. */
    public static boolean rejects(List<Expr> conjuncts, Set<Column> nulls) {
        return conjuncts.stream().anyMatch(conjunct -> isNeverTrue(conjunct, nulls));
    }

    private static boolean isNeverTrue(Expr condition, Set<Column> nulls) {
        return switch (condition) {
            case And(List<Expr> terms) -> rejects(terms, nulls);
            case Or(List<Expr> terms) -> terms.stream().allMatch(term -> isNeverTrue(term, nulls));
            case Call call
            when Calls.negatedOperand(call).orElse(call) instanceof IsNull(Expr operand) -> isNull(operand, nulls);
            default -> isNull(condition, nulls);
        };
    }

    private static boolean isNull(Expr expression, Set<Column> nulls) {
        return switch (expression) {
            case Column column -> nulls.contains(column);
            case Literal literal -> literal.isNull();
            case Call call ->
                call.arguments().stream().anyMatch(argument -> isNull(argument, nulls)) && Calls.isStrict(call);
            case InList in -> isNull(in.value(), nulls);
            case And _, Or _, Coalesce _ -> expression.operands().stream().allMatch(term -> isNull(term, nulls));
            case Case choice ->
                isNull(choice.otherwise(), nulls)
                        && choice.results().stream().allMatch(result -> isNull(result, nulls));
            case GetField field -> isNull(field.struct(), nulls);
            case NestedCall call ->
                call.kind().isStrict() && call.arguments().stream().anyMatch(argument -> isNull(argument, nulls));
            case IsNull _, UserCall _ -> false;
        };
    }
}

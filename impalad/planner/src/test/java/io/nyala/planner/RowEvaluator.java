package io.nyala.planner;

import io.nyala.columns.Value;
import io.nyala.functions.Functions;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/** Evaluates the expressions of a fragment on one row, as plainly as possible. */
record RowEvaluator(List<Value> row) {
    boolean passes(List<Expression> conjuncts) {
        return conjuncts.stream().allMatch(conjunct -> evaluate(conjunct).equals(Value.TRUE));
    }

    List<Value> evaluate(List<Expression> expressions) {
        return expressions.stream().map(this::evaluate).toList();
    }

    private Value evaluate(Expression expression) {
        return switch (expression.getFormCase()) {
            case COLUMN -> row.get(expression.getColumn());
            case LITERAL -> Value.fromProto(expression.getLiteral());
            case CALL -> call(expression.getCall(), SqlType.fromProto(expression.getType()));
            case AND -> logic(evaluate(expression.getAnd().getItemsList()), Value.FALSE, Value.TRUE);
            case OR -> logic(evaluate(expression.getOr().getItemsList()), Value.TRUE, Value.FALSE);
            case CASE_WHEN -> choose(expression.getCaseWhen());
            case IN_LIST ->
                in(
                        evaluate(expression.getInList().getValue()),
                        expression.getInList().getItemsList().stream()
                                .map(Value::fromProto)
                                .toList());
            case COALESCE ->
                evaluate(expression.getCoalesce().getItemsList()).stream()
                        .filter(value -> !value.isNull())
                        .findFirst()
                        .orElse(Value.NULL);
            case IS_NULL -> truth(evaluate(expression.getIsNull()).isNull());
            case FORM_NOT_SET -> throw new AssertionError(expression);
        };
    }

    static Value in(Value needle, List<Value> items) {
        return logic(
                items.stream()
                        .map(item -> needle.isNull() || item.isNull() ? Value.NULL : truth(item.equals(needle)))
                        .toList(),
                Value.TRUE,
                Value.FALSE);
    }

    static Value truth(boolean truth) {
        return truth ? Value.TRUE : Value.FALSE;
    }

    private Value call(PlanProto.Call call, SqlType type) {
        List<SqlType> types = SqlType.fromProto(
                call.getArgumentsList().stream().map(Expression::getType).toList());
        return Functions.lookup(call.getFunction(), types, type).invoke(evaluate(call.getArgumentsList()));
    }

    private Value choose(PlanProto.Case choice) {
        int branch = evaluate(choice.getConditionsList()).indexOf(Value.TRUE);
        return evaluate(branch < 0 ? choice.getOtherwise() : choice.getResults(branch));
    }

    private static Value logic(List<Value> terms, Value decisive, Value neutral) {
        if (terms.contains(decisive)) {
            return decisive;
        }
        return terms.contains(Value.NULL) ? Value.NULL : neutral;
    }
}

package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.Value;
import io.nyala.functions.Functions;
import io.nyala.functions.Operators;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.List;

/** The oracle: evaluates an expression for one row, on values, straight from SQL's definitions. */
record RowInterpreter(Batch batch, int row) {
    Value evaluate(Expression expression) {
        return switch (expression.getFormCase()) {
            case COLUMN -> batch.column(expression.getColumn()).valueAt(row);
            case LITERAL -> Value.fromProto(expression.getLiteral());
            case CALL -> call(expression);
            case AND -> connect(expression.getAnd().getItemsList(), Value.FALSE, Value.TRUE);
            case OR -> connect(expression.getOr().getItemsList(), Value.TRUE, Value.FALSE);
            case CASE_WHEN -> choose(expression.getCaseWhen());
            case IN_LIST -> connect(equalities(expression.getInList()), Value.TRUE, Value.FALSE);
            case COALESCE -> coalesce(expression.getCoalesce().getItemsList());
            case IS_NULL -> evaluate(expression.getIsNull()).isNull() ? Value.TRUE : Value.FALSE;
            case FIELD, NESTED, USER_CALL, FORM_NOT_SET -> throw new AssertionError();
        };
    }

    private Value call(Expression expression) {
        List<Expression> arguments = expression.getCall().getArgumentsList();
        List<SqlType> types = arguments.stream().map(Expressions::typeOf).toList();
        return Functions.lookup(expression.getCall().getFunction(), types, Expressions.typeOf(expression))
                .invoke(arguments.stream().map(this::evaluate).toList());
    }

    private Value connect(List<Expression> operands, Value decisive, Value otherwise) {
        Value result = otherwise;
        for (Expression operand : operands) {
            Value value = evaluate(operand);
            if (value.equals(decisive)) {
                return value;
            }
            result = value.isNull() ? value : result;
        }
        return result;
    }

    private Value choose(PlanProto.Case choice) {
        for (int i = 0; i < choice.getConditionsCount(); i++) {
            if (evaluate(choice.getConditions(i)).equals(Value.TRUE)) {
                return evaluate(choice.getResults(i));
            }
        }
        return evaluate(choice.getOtherwise());
    }

    private Value coalesce(List<Expression> operands) {
        for (Expression operand : operands) {
            Value value = evaluate(operand);
            if (!value.isNull()) {
                return value;
            }
        }
        return Value.NULL;
    }

    private List<Expression> equalities(PlanProto.InList list) {
        SqlType type = Expressions.typeOf(list.getValue());
        Expression value = Trees.literal(type, evaluate(list.getValue()));
        return list.getItemsList().stream()
                .map(item -> Trees.call(Operators.EQ, value, Trees.literal(type, Value.fromProto(item))))
                .toList();
    }
}

package io.nyala.exec.expression;

import io.nyala.columns.Value;
import io.nyala.functions.Functions;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Facts about the plan's expressions. */
public final class Expressions {
    private Expressions() {}

    /** The positions of the columns that an expression reads. */
    public static BitSet columnsOf(Expression expression) {
        BitSet columns = new BitSet();
        addColumns(expression, columns);
        return columns;
    }

    private static void addColumns(Expression expression, BitSet columns) {
        if (expression.hasColumn()) {
            columns.set(expression.getColumn());
        }
        for (Expression operand : operandsOf(expression)) {
            addColumns(operand, columns);
        }
    }

    /** False only if no row makes the expression fail. */
    public static boolean canFail(Expression expression) {
        List<Expression> operands = operandsOf(expression);
        if (expression.hasUserCall()
                || operands.stream().anyMatch(Expressions::canFail)
                || (expression.hasNested() && expression.getNested().getKind() == PlanProto.NestedCall.Kind.CAST)) {
            return true;
        }
        List<SqlType> types = operands.stream().map(Expressions::typeOf).toList();
        return expression.hasCall()
                && Functions.lookup(expression.getCall().getFunction(), types, typeOf(expression))
                        .canFail();
    }

    private static List<Expression> operandsOf(Expression expression) {
        return switch (expression.getFormCase()) {
            case COLUMN, LITERAL, FORM_NOT_SET -> List.of();
            case CALL -> expression.getCall().getArgumentsList();
            case USER_CALL -> expression.getUserCall().getArgumentsList();
            case AND -> expression.getAnd().getItemsList();
            case OR -> expression.getOr().getItemsList();
            case COALESCE -> expression.getCoalesce().getItemsList();
            case IN_LIST -> List.of(expression.getInList().getValue());
            case IS_NULL -> List.of(expression.getIsNull());
            case FIELD -> List.of(expression.getField().getStruct());
            case NESTED -> expression.getNested().getArgumentsList();
            case CASE_WHEN -> {
                List<Expression> operands =
                        new ArrayList<>(expression.getCaseWhen().getConditionsList());
                operands.addAll(expression.getCaseWhen().getResultsList());
                operands.add(expression.getCaseWhen().getOtherwise());
                yield operands;
            }
        };
    }

    static SqlType typeOf(Expression expression) {
        return SqlType.fromProto(expression.getType());
    }

    /** The expression's value, if it is a literal. */
    static Optional<Value> constantOf(Expression expression) {
        return expression.hasLiteral() ? Optional.of(Value.fromProto(expression.getLiteral())) : Optional.empty();
    }
}

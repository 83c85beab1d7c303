package io.nyala.planner.explain;

import io.nyala.metadata.source.Constants;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Constant;
import java.util.stream.Collectors;

/** Writes as SQL a condition that was offered to a table's source. */
final class ConditionText {
    private static final int MAX_CONSTANTS = 20;

    private ConditionText() {}

    static String of(Condition condition) {
        String column = condition.getColumn();
        String constants = condition.getConstantsList().stream()
                        .limit(MAX_CONSTANTS)
                        .map(ConditionText::of)
                        .collect(Collectors.joining(", "))
                + (condition.getConstantsCount() > MAX_CONSTANTS ? ", …" : "");
        return switch (condition.getOperator()) {
            case AND, OR, UNRECOGNIZED ->
                condition.getOperandsList().stream()
                        .map(ConditionText::of)
                        .collect(Collectors.joining(" " + condition.getOperator() + " ", "(", ")"));
            case IN -> column + (condition.getConstantsCount() == 1 ? " = " + constants : " IN (" + constants + ")");
            case NOT_EQUAL -> column + " != " + constants;
            case LESS -> column + " < " + constants;
            case LESS_OR_EQUAL -> column + " <= " + constants;
            case GREATER -> column + " > " + constants;
            case GREATER_OR_EQUAL -> column + " >= " + constants;
            case IS_NULL -> column + " IS NULL";
            case IS_NOT_NULL -> column + " IS NOT NULL";
        };
    }

    private static String of(Constant constant) {
        return switch (constant.getValueCase()) {
            case BYTES -> "'" + constant.getBytes().toStringUtf8() + "'";
            case EPOCH_DAY, TIMESTAMP ->
                "'" + String.valueOf(Constants.toJava(constant)).replace('T', ' ') + "'";
            default -> String.valueOf(Constants.toJava(constant));
        };
    }
}

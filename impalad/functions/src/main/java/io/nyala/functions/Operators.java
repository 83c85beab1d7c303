package io.nyala.functions;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Optional;

/** The names of the functions behind SQL's operators, and the types that their operands are brought to. */
public final class Operators {
    public static final String ADD = "add";
    public static final String SUBTRACT = "subtract";
    public static final String MULTIPLY = "multiply";
    public static final String DIVIDE = "divide";
    public static final String INT_DIVIDE = "int_divide";
    public static final String MOD = "mod";
    public static final String NEGATE = "negate";
    public static final String FACTORIAL = "factorial";
    public static final String BIT_AND = "bitand";
    public static final String BIT_OR = "bitor";
    public static final String BIT_XOR = "bitxor";
    public static final String BIT_NOT = "bitnot";
    public static final String EQ = "eq";
    public static final String NE = "ne";
    public static final String LT = "lt";
    public static final String LE = "le";
    public static final String GT = "gt";
    public static final String GE = "ge";
    public static final String NOT_DISTINCT = "not_distinct";
    public static final String NOT = "not";
    public static final String LIKE = "like";
    public static final String ILIKE = "ilike";
    public static final String REGEXP = "regexp";
    public static final String IREGEXP = "iregexp";
    public static final String CAST = "cast";

    private Operators() {}

    /** What operands that are all a bare NULL count as. A call by name takes its narrowest overload instead. */
    public static SqlType nullType(String operator) {
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, NEGATE -> SqlType.DOUBLE;
            case INT_DIVIDE, BIT_AND, BIT_OR, BIT_XOR, BIT_NOT -> SqlType.INT;
            default -> SqlType.NULL;
        };
    }

    /** The types to choose an overload by: the given ones, unless an operator has a rule of its own. */
    static List<SqlType> operandTypes(String name, List<SqlType> types) {
        return switch (name) {
            case EQ, NE, LT, LE, GT, GE, NOT_DISTINCT ->
                types.size() == 2 ? compared(types.getFirst(), types.getLast()) : types;
            case ADD, SUBTRACT, DIVIDE, MOD -> floatsAsDecimals(numbers(types));
            case MULTIPLY, NEGATE, INT_DIVIDE, BIT_AND, BIT_OR, BIT_XOR, BIT_NOT -> numbers(types);
            default -> types;
        };
    }

    private static List<SqlType> compared(SqlType left, SqlType right) {
        Optional<SqlType> common = Coercion.comparisonType(left, right);
        if (common.isPresent()) {
            return List.of(common.get(), common.get());
        }
        if (left.isNumeric() && right.isNumeric()) {
            return List.of(Coercion.asDecimal(left), Coercion.asDecimal(right));
        }
        throw new NyalaException(ErrorCode.TYPE_MISMATCH, "cannot compare " + left + " with " + right);
    }

    private static List<SqlType> numbers(List<SqlType> types) {
        if (types.contains(SqlType.BOOLEAN)) {
            throw new NyalaException(ErrorCode.TYPE_MISMATCH, "arithmetic needs numbers, not BOOLEAN");
        }
        return types;
    }

    private static List<SqlType> floatsAsDecimals(List<SqlType> types) {
        if (types.stream().noneMatch(SqlType::isDecimal)) {
            return types;
        }
        return types.stream()
                .map(type -> type.isFloatingPoint() ? Coercion.asDecimal(type) : type)
                .toList();
    }
}

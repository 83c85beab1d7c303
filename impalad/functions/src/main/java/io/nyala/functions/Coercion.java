package io.nyala.functions;

import io.nyala.columns.Layout;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Impala's rules for which types convert to which. */
public final class Coercion {
    /** Each converts to all after it. */
    private static final List<TypeKind> WIDENING = List.of(
            TypeKind.BOOLEAN,
            TypeKind.TINYINT,
            TypeKind.SMALLINT,
            TypeKind.INT,
            TypeKind.BIGINT,
            TypeKind.FLOAT,
            TypeKind.DOUBLE);

    private Coercion() {}

    /** Whether a value of one type may stand where the other is needed. */
    public static boolean canCastImplicitly(SqlType from, SqlType to) {
        return from.equals(to) || commonType(from, to).equals(Optional.of(to));
    }

    public static boolean canCastExplicitly(SqlType from, SqlType to) {
        if (from.isNested()) {
            return haveOneShape(from, to)
                    && IntStream.range(0, from.fields().size())
                            .allMatch(i -> canCastExplicitly(partOf(from, i), partOf(to, i)));
        }
        return from.equals(to) || from.equals(SqlType.NULL) || Functions.hasCast(from, to);
    }

    /** The type that holds the values of both, as UNION, CASE and COALESCE need. */
    public static Optional<SqlType> commonType(SqlType a, SqlType b) {
        if (a.equals(b) || b.equals(SqlType.NULL)) {
            return Optional.of(a);
        }
        if (haveOneShape(a, b)) {
            return commonNested(a, b);
        }
        if (a.kind().compareTo(b.kind()) > 0) {
            return commonType(b, a);
        }
        if (a.equals(SqlType.NULL) || (WIDENING.contains(a.kind()) && WIDENING.contains(b.kind()))) {
            return Optional.of(b);
        }
        if (a.isNumeric() && b.isDecimal()) {
            return a.isFloatingPoint() ? Optional.of(a) : commonDecimal(asDecimal(a), b);
        }
        if (a.isText() && b.isText()) {
            int length = a.equals(SqlType.STRING) ? 0 : Math.max(a.precision(), b.precision());
            return Optional.of(new SqlType(a.kind(), length, 0, List.of()));
        }
        boolean isTime = b.equals(SqlType.DATE) || b.equals(SqlType.TIMESTAMP);
        return isTime && (a.isText() || a.equals(SqlType.DATE)) ? Optional.of(b) : Optional.empty();
    }

    /**
     * The type to compare values in: the common one, but DOUBLE where FLOAT would lose an integer's digits. A DECIMAL
     * does become a FLOAT, so that a FLOAT that was written as 1.1 equals 1.1.
     */
    public static Optional<SqlType> comparisonType(SqlType a, SqlType b) {
        return commonType(a, b)
                .filter(common -> !common.isNested())
                .map(common -> common.equals(SqlType.NULL) ? SqlType.BOOLEAN : common)
                .map(common -> common.equals(SqlType.FLOAT) && (isLongInteger(a) || isLongInteger(b))
                        ? SqlType.DOUBLE
                        : common);
    }

    /** Whether the cast leaves every value's bits as they are. */
    public static boolean preservesValue(SqlType from, SqlType to) {
        if (from.equals(to)) {
            return true;
        }
        if (from.isText() || from.equals(SqlType.BINARY)) {
            return to.equals(SqlType.STRING)
                    || to.equals(SqlType.BINARY)
                    || (to.kind() == TypeKind.VARCHAR && from.isText() && canCastImplicitly(from, to));
        }
        return (from.isNumeric() || from.equals(SqlType.BOOLEAN))
                && canCastImplicitly(from, to)
                && Layout.of(from) == Layout.of(to)
                && from.scale() == to.scale();
    }

    /** The DECIMAL that a number counts as, when it meets one. */
    public static SqlType asDecimal(SqlType number) {
        return switch (number.kind()) {
            case NULL -> SqlType.decimal(1, 0);
            case TINYINT -> SqlType.decimal(3, 0);
            case SMALLINT -> SqlType.decimal(5, 0);
            case INT -> SqlType.decimal(10, 0);
            case BIGINT -> SqlType.decimal(19, 0);
            case FLOAT -> SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, 9);
            case DOUBLE -> SqlType.decimal(SqlType.MAX_DECIMAL_PRECISION, 17);
            case DECIMAL -> number;
            default -> throw new IllegalArgumentException(number + " is not a number");
        };
    }

    /** How unwillingly an argument is converted to a parameter's kind, or -1 if it is not. */
    public static int cost(SqlType from, TypeKind to) {
        if (from.kind() == to) {
            return 0;
        }
        if (from.equals(SqlType.NULL)) {
            // The narrowest number, and otherwise the order of the overloads, but TIMESTAMP before DATE.
            return WIDENING.contains(to) ? WIDENING.indexOf(to) + 1 : to == TypeKind.DATE ? 11 : 10;
        }
        return switch (to) {
            case TINYINT, SMALLINT, INT, BIGINT, FLOAT, DOUBLE -> numericCost(from, to);
            case DECIMAL -> from.isInteger() ? 20 : -1;
            case STRING -> from.isText() ? 1 : -1;
            case TIMESTAMP -> from.isText() || from.equals(SqlType.DATE) ? 30 : -1;
            case DATE -> from.isText() ? 31 : -1;
            default -> -1;
        };
    }

    private static int numericCost(SqlType from, TypeKind to) {
        if (!canCastImplicitly(from, SqlType.of(to))) {
            return -1;
        }
        int steps = from.isDecimal() ? 100 : WIDENING.indexOf(to) - WIDENING.indexOf(from.kind());
        return to == TypeKind.FLOAT && !fitsFloat(from) ? steps + 10 : steps;
    }

    private static boolean fitsFloat(SqlType type) {
        return !isLongInteger(type) && !type.isDecimal();
    }

    private static boolean isLongInteger(SqlType type) {
        return type.equals(SqlType.INT) || type.equals(SqlType.BIGINT);
    }

    private static boolean haveOneShape(SqlType a, SqlType b) {
        return a.isNested()
                && a.kind() == b.kind()
                && a.fields().size() == b.fields().size();
    }

    private static SqlType partOf(SqlType nested, int index) {
        return nested.fields().get(index).type();
    }

    /** Part by part. The fields of structs must have the same names. */
    private static Optional<SqlType> commonNested(SqlType a, SqlType b) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < a.fields().size(); i++) {
            String name = a.fields().get(i).name();
            Optional<SqlType> part = commonType(partOf(a, i), partOf(b, i));
            if (part.isEmpty() || !name.equalsIgnoreCase(b.fields().get(i).name())) {
                return Optional.empty();
            }
            fields.add(new Field(name, part.get()));
        }
        return Optional.of(new SqlType(a.kind(), 0, 0, fields));
    }

    private static Optional<SqlType> commonDecimal(SqlType a, SqlType b) {
        int scale = Math.max(a.scale(), b.scale());
        int precision = Math.max(a.precision() - a.scale(), b.precision() - b.scale()) + scale;
        return precision <= SqlType.MAX_DECIMAL_PRECISION
                ? Optional.of(SqlType.decimal(precision, scale))
                : Optional.empty();
    }
}

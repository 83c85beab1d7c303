package io.nyala.planner.expression;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** Makes a nested value, or looks into a collection. {@code plan.proto} says what each kind does. */
public record NestedCall(Kind kind, List<Expr> arguments, SqlType type) implements Expr {
    public enum Kind {
        ARRAY,
        MAP,
        STRUCT,
        CAST,
        SIZE,
        CONTAINS,
        ITEM,
        VALUE,
        MAP_KEYS,
        MAP_VALUES;

        /** Whether any NULL argument makes the result NULL. */
        public boolean isStrict() {
            return switch (this) {
                case CAST, ITEM, VALUE, MAP_KEYS, MAP_VALUES -> true;
                case ARRAY, MAP, STRUCT, SIZE, CONTAINS -> false;
            };
        }
    }

    public NestedCall {
        arguments = List.copyOf(arguments);
    }

    /** A call whose first argument is a collection, from which its type follows. */
    public static NestedCall on(Kind kind, List<Expr> arguments) {
        List<Field> parts = arguments.getFirst().type().fields();
        SqlType type = switch (kind) {
            case SIZE -> SqlType.INT;
            case CONTAINS -> SqlType.BOOLEAN;
            case ITEM, VALUE -> parts.getLast().type();
            case MAP_KEYS -> SqlType.array(parts.getFirst().type());
            case MAP_VALUES -> SqlType.array(parts.getLast().type());
            case ARRAY, MAP, STRUCT, CAST -> throw new IllegalArgumentException(kind + " needs a type");
        };
        return new NestedCall(kind, arguments, type);
    }

    @Override
    public List<Expr> operands() {
        return arguments;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return switch (kind) {
            case ARRAY, MAP, STRUCT, CAST -> new NestedCall(kind, operands, type);
            case SIZE, CONTAINS, ITEM, VALUE, MAP_KEYS, MAP_VALUES -> on(kind, operands);
        };
    }
}

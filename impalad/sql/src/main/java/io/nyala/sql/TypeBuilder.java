package io.nyala.sql;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.sql.grammar.ImpalaParser.ArrayTypeContext;
import io.nyala.sql.grammar.ImpalaParser.MapTypeContext;
import io.nyala.sql.grammar.ImpalaParser.ScalarTypeContext;
import io.nyala.sql.grammar.ImpalaParser.StructFieldContext;
import io.nyala.sql.grammar.ImpalaParser.StructTypeContext;
import io.nyala.sql.grammar.ImpalaParser.TypeContext;
import io.nyala.sql.tree.Identifier;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds the types of casts and column definitions. */
final class TypeBuilder {
    private static final int DEFAULT_DECIMAL_PRECISION = 9;
    private static final Map<String, SqlType> PLAIN_TYPES = Map.ofEntries(
            Map.entry("BOOLEAN", SqlType.BOOLEAN),
            Map.entry("TINYINT", SqlType.TINYINT),
            Map.entry("SMALLINT", SqlType.SMALLINT),
            Map.entry("INT", SqlType.INT),
            Map.entry("INTEGER", SqlType.INT),
            Map.entry("BIGINT", SqlType.BIGINT),
            Map.entry("FLOAT", SqlType.FLOAT),
            Map.entry("DOUBLE", SqlType.DOUBLE),
            Map.entry("REAL", SqlType.DOUBLE),
            Map.entry("STRING", SqlType.STRING),
            Map.entry("BINARY", SqlType.BINARY),
            Map.entry("DATE", SqlType.DATE),
            Map.entry("TIMESTAMP", SqlType.TIMESTAMP));

    private final Nesting nesting;

    TypeBuilder(Nesting nesting) {
        this.nesting = nesting;
    }

    SqlType type(TypeContext context) {
        return nesting.descend(1, context.start, () -> switch (context) {
            case ScalarTypeContext scalar -> scalar(scalar);
            case ArrayTypeContext array -> SqlType.array(type(array.type()));
            case MapTypeContext map -> map(map);
            case StructTypeContext struct -> struct(struct);
            default -> throw Tokens.unhandled(context);
        });
    }

    private SqlType map(MapTypeContext map) {
        SqlType key = type(map.type(0));
        if (key.isNested()) {
            throw Tokens.syntaxError(map.type(0).start, "a MAP's key cannot be of the nested type " + key);
        }
        return SqlType.map(key, type(map.type(1)));
    }

    private SqlType struct(StructTypeContext struct) {
        Map<String, Field> fields = new LinkedHashMap<>();
        for (StructFieldContext field : struct.structField()) {
            Identifier name = Tokens.identifier(field.identifier());
            if (fields.put(name.name(), new Field(name.name(), type(field.type()))) != null) {
                throw Tokens.syntaxError(field.start, "the STRUCT has two fields named `" + name + "`");
            }
        }
        return SqlType.struct(List.copyOf(fields.values()));
    }

    private static SqlType scalar(ScalarTypeContext context) {
        List<Integer> parameters =
                context.NUMBER().stream().map(TypeBuilder::parameter).toList();
        try {
            return scalar(context.name.getText().toUpperCase(Locale.ROOT), parameters);
        } catch (IllegalArgumentException invalid) {
            throw Tokens.syntaxError(context.name, String.valueOf(invalid.getMessage()));
        }
    }

    private static SqlType scalar(String name, List<Integer> parameters) {
        int count = parameters.size();
        return switch (name) {
            case "DECIMAL" ->
                SqlType.decimal(
                        count > 0 ? parameters.get(0) : DEFAULT_DECIMAL_PRECISION, count > 1 ? parameters.get(1) : 0);
            case "VARCHAR" -> count == 0 ? SqlType.STRING : SqlType.varchar(length(name, parameters));
            case "CHAR" -> SqlType.character(length(name, parameters));
            default -> {
                SqlType type = PLAIN_TYPES.get(name);
                if (type == null) {
                    throw new IllegalArgumentException("there is no type " + name);
                }
                if (count > 0) {
                    throw new IllegalArgumentException(name + " takes no length or precision");
                }
                yield type;
            }
        };
    }

    private static int length(String name, List<Integer> parameters) {
        if (parameters.size() != 1) {
            throw new IllegalArgumentException(name + " takes one length, as in " + name + "(10)");
        }
        return parameters.getFirst();
    }

    private static int parameter(TerminalNode number) {
        try {
            return Integer.parseInt(number.getText());
        } catch (NumberFormatException _) {
            throw Tokens.syntaxError(number.getSymbol(), number.getText() + " is not a valid length or precision");
        }
    }
}

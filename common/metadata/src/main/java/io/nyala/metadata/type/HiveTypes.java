package io.nyala.metadata.type;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads and writes types as a metastore spells them, such as {@code map<string,array<decimal(12,2)>>}. */
public final class HiveTypes {
    private static final int MAX_DEPTH = 100;
    private static final int DEFAULT_DECIMAL_PRECISION = 10;

    private final String text;
    private int offset;

    private HiveTypes(String text) {
        this.text = text;
    }

    /** Throws {@link IllegalArgumentException} if the text is malformed, or names a type that Nyala lacks. */
    public static SqlType parse(String text) {
        HiveTypes parser = new HiveTypes(text.toLowerCase(Locale.ROOT));
        SqlType type = parser.type(0);
        parser.skipSpaces();
        if (parser.offset < parser.text.length()) {
            throw parser.malformed();
        }
        return type;
    }

    public static String format(SqlType type) {
        return switch (type.kind()) {
            case NULL -> "void";
            case ARRAY, MAP ->
                type.fields().stream()
                        .map(field -> format(field.type()))
                        .collect(joining(",", type.kind() == TypeKind.MAP ? "map<" : "array<", ">"));
            case STRUCT ->
                type.fields().stream()
                        .map(field -> field.name() + ":" + format(field.type()))
                        .collect(joining(",", "struct<", ">"));
            default -> type.toString().toLowerCase(Locale.ROOT);
        };
    }

    private SqlType type(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("a type is nested more than " + MAX_DEPTH + " deep");
        }
        String name = until("<>(),");
        return switch (name) {
            case "void" -> SqlType.NULL;
            case "boolean" -> SqlType.BOOLEAN;
            case "tinyint" -> SqlType.TINYINT;
            case "smallint" -> SqlType.SMALLINT;
            case "int", "integer" -> SqlType.INT;
            case "bigint" -> SqlType.BIGINT;
            case "float" -> SqlType.FLOAT;
            case "double", "double precision" -> SqlType.DOUBLE;
            case "string" -> SqlType.STRING;
            case "binary" -> SqlType.BINARY;
            case "date" -> SqlType.DATE;
            case "timestamp" -> SqlType.TIMESTAMP;
            case "decimal", "numeric" -> decimal();
            case "varchar" -> SqlType.varchar(length());
            case "char" -> SqlType.character(length());
            case "array" -> array(depth + 1);
            case "map" -> map(depth + 1);
            case "struct" -> struct(depth + 1);
            case "" -> throw malformed();
            default -> throw new IllegalArgumentException("unknown type '" + name + "'");
        };
    }

    private SqlType decimal() {
        if (!accept('(')) {
            return SqlType.decimal(DEFAULT_DECIMAL_PRECISION, 0);
        }
        int precision = number();
        int scale = accept(',') ? number() : 0;
        expect(')');
        return SqlType.decimal(precision, scale);
    }

    private int length() {
        expect('(');
        int length = number();
        expect(')');
        return length;
    }

    private SqlType array(int depth) {
        expect('<');
        SqlType item = type(depth);
        expect('>');
        return SqlType.array(item);
    }

    private SqlType map(int depth) {
        expect('<');
        SqlType key = type(depth);
        expect(',');
        SqlType value = type(depth);
        expect('>');
        return SqlType.map(key, value);
    }

    private SqlType struct(int depth) {
        expect('<');
        List<Field> fields = new ArrayList<>();
        do {
            String name = fieldName();
            expect(':');
            fields.add(new Field(name, type(depth)));
        } while (accept(','));
        expect('>');
        return SqlType.struct(fields);
    }

    private String fieldName() {
        if (!accept('`')) {
            return until(":<>,");
        }
        String name = until("`");
        expect('`');
        return name;
    }

    private int number() {
        try {
            return Integer.parseInt(until(",)"));
        } catch (NumberFormatException _) {
            throw malformed();
        }
    }

    private String until(String delimiters) {
        int start = offset;
        while (offset < text.length() && delimiters.indexOf(text.charAt(offset)) < 0) {
            offset++;
        }
        return text.substring(start, offset).strip();
    }

    private void expect(char symbol) {
        if (!accept(symbol)) {
            throw malformed();
        }
    }

    private boolean accept(char symbol) {
        skipSpaces();
        boolean found = offset < text.length() && text.charAt(offset) == symbol;
        if (found) {
            offset++;
        }
        return found;
    }

    private void skipSpaces() {
        while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) {
            offset++;
        }
    }

    private IllegalArgumentException malformed() {
        return new IllegalArgumentException("malformed type '%s' at character %d".formatted(text, offset + 1));
    }
}

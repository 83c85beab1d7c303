package io.nyala.functions;

import io.nyala.columns.Value;
import io.nyala.functions.call.Settings;
import io.nyala.functions.call.Warnings;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Evaluates nested calls on literals, such as {@code left(cast('12' as CHAR(3)), 2)}, typed as Impala types them. */
final class Calls {
    private static final Pattern TOKEN = Pattern.compile("'[^']*'|-?[\\d.]+(e-?\\d+)?|\\w+|\\S");

    record Typed(SqlType type, Value value) {
        Typed castTo(SqlType target) {
            return new Typed(target, Functions.cast(type, target).invoke(List.of(value)));
        }

        String text() {
            return ValueText.format(type, value);
        }
    }

    private final Deque<String> tokens = new ArrayDeque<>();
    private final Warnings warnings;

    private Calls(String text, Warnings warnings) {
        this.warnings = warnings;
        for (Matcher matcher = TOKEN.matcher(text); matcher.find(); ) {
            tokens.add(matcher.group());
        }
    }

    static Typed evaluate(String text) {
        return evaluate(text, Warnings.IGNORED);
    }

    static Typed evaluate(String text, Warnings warnings) {
        return new Calls(text, warnings).expression();
    }

    static Typed call(String name, Typed... arguments) {
        return call(name, Warnings.IGNORED, arguments);
    }

    private static Typed call(String name, Warnings warnings, Typed... arguments) {
        BoundFunction function = Functions.bind(
                name,
                Stream.of(arguments).map(Typed::type).toList(),
                Stream.of(arguments)
                        .map(argument -> Optional.of(argument.value))
                        .toList());
        List<Value> values = Stream.concat(
                        IntStream.range(0, arguments.length)
                                .mapToObj(i -> arguments[i].castTo(
                                                function.argumentTypes().get(i))
                                        .value),
                        function.settingsIn(Settings.of("default")).stream())
                .toList();
        return new Typed(function.resultType(), function.invoke(values, warnings));
    }

    static Typed parsed(SqlType type, String text) {
        return new Typed(type, ValueText.parse(type, text));
    }

    private Typed expression() {
        String token = tokens.remove();
        if (skip("(")) {
            return token.equals("cast") ? cast() : call(token, warnings, arguments());
        }
        return switch (token) {
            case "null" -> new Typed(SqlType.NULL, Value.NULL);
            case "true", "false" -> parsed(SqlType.BOOLEAN, token);
            case "date" -> expression().castTo(SqlType.DATE);
            default -> token.startsWith("'") ? parsed(SqlType.STRING, token.replace("'", "")) : number(token);
        };
    }

    private Typed[] arguments() {
        List<Typed> arguments = new ArrayList<>();
        while (!skip(")")) {
            arguments.add(expression());
            skip(",");
        }
        return arguments.toArray(Typed[]::new);
    }

    private Typed cast() {
        Typed value = expression();
        skip("as");
        TypeKind kind = TypeKind.valueOf(tokens.remove());
        int precision = skip("(") ? Integer.parseInt(tokens.remove()) : 0;
        int scale = skip(",") ? Integer.parseInt(tokens.remove()) : 0;
        if (precision > 0) {
            skip(")");
        }
        skip(")");
        return value.castTo(new SqlType(kind, precision, scale, List.of()));
    }

    private static Typed number(String token) {
        if (token.contains("e")) {
            return parsed(SqlType.DOUBLE, token);
        }
        BigDecimal number = new BigDecimal(token);
        if (token.contains(".")) {
            return parsed(SqlType.decimal(Math.max(number.precision(), number.scale()), number.scale()), token);
        }
        int bits = number.toBigInteger().bitLength();
        return parsed(
                bits < 8 ? SqlType.TINYINT : bits < 16 ? SqlType.SMALLINT : bits < 32 ? SqlType.INT : SqlType.BIGINT,
                token);
    }

    private boolean skip(String expected) {
        return expected.equals(tokens.peek()) && tokens.remove().equals(expected);
    }
}

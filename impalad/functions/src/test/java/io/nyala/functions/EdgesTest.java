package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.functions.call.Settings;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every overload meets the ends of its types' ranges, and gives a value of its type or a proper error. */
class EdgesTest {
    private static final int CALLS = 60;
    private static final List<SqlType> DECIMALS = List.of(
            SqlType.decimal(1, 0),
            SqlType.decimal(9, 9),
            SqlType.decimal(18, 2),
            SqlType.decimal(19, 0),
            SqlType.decimal(38, 0),
            SqlType.decimal(38, 19),
            SqlType.decimal(38, 38));
    private static final String[] TEXTS = {
        "",
        " ",
        "a",
        "é€😀",
        "-",
        "\\",
        "%_",
        "(",
        "a*",
        "\\1",
        "1e999",
        "-9223372036854775808",
        ".",
        "://",
        "a://?=",
        "QUERY",
        "HOST",
        "$",
        "$[*].a",
        "[{\"a\":",
        "====",
        "0001-01-01",
        "9999-12-31 23:59:59.999999999",
        "yyyy-MM-dd",
        "IYYY-IW-ID",
        "week",
        "millennium",
        "ww",
        "epoch",
        "sun",
        "Pacific/Kiritimati",
        "0123456789abcdef",
        "AES_128_GCM"
    };
    private static final byte[][] BROKEN_UTF8 = {{-128}, {'a', -30, -126}, {-16}, {-1, -65, -65, 0}};

    private final Random random = new Random(1);
    private final Map<SqlType, List<Value>> edges = new HashMap<>();
    private final Map<String, String> faults = new TreeMap<>();

    @Test
    void noArgumentBreaksAFunction() {
        for (String name : Functions.names()) {
            for (Overload overload : Registry.overloads(name)) {
                for (int i = 0; i < CALLS && !name.equals("sleep"); i++) {
                    check(name, overload);
                }
            }
        }
        assertThat(faults.values()).isEmpty();
    }

    private void check(String name, Overload overload) {
        List<SqlType> types = overload.written().stream().map(this::typeOf).toList();
        List<Value> values = types.stream()
                .map(type -> pick(edges.computeIfAbsent(type, EdgesTest::edgesOf)))
                .toList();
        String call = name + types + values;
        BoundFunction function;
        List<Value> arguments = new ArrayList<>();
        try {
            function = name.equals(Operators.CAST)
                    ? Functions.cast(types.getFirst(), typeOf(overload.result()))
                    : Functions.bind(
                            name, types, values.stream().map(Optional::of).toList());
            for (int i = 0; i < values.size(); i++) {
                arguments.add(
                        Functions.cast(types.get(i), function.argumentTypes().get(i))
                                .invoke(List.of(values.get(i))));
            }
        } catch (NyalaException refusal) {
            if (refusal.code() == ErrorCode.INTERNAL_ERROR || refusal.code() == ErrorCode.NOT_SUPPORTED) {
                faults.put(name, call + ": " + refusal.detail());
            }
            return;
        }
        arguments.addAll(function.settingsIn(Settings.of("default")).stream()
                .map(setting -> setting.equals(Value.FALSE) && random.nextBoolean() ? Value.TRUE : setting)
                .toList());
        try {
            Value result = function.invoke(arguments);
            if (!fits(function.resultType(), result)) {
                faults.put(name, call + ": " + result + " is no " + function.resultType());
            }
        } catch (NyalaException failure) {
            boolean allowed = function.canFail() && failure.code() != ErrorCode.INTERNAL_ERROR;
            if (!allowed) {
                faults.put(name, call + ": " + failure.detail());
            }
        }
    }

    private static boolean fits(SqlType type, Value value) {
        if (value.isNull() || !(type.isNumeric() || type.equals(SqlType.DATE) || type.equals(SqlType.TIMESTAMP))) {
            return true;
        }
        try {
            return type.isFloatingPoint()
                    || ValueText.parse(type, ValueText.format(type, value)).equals(value);
        } catch (NyalaException _) {
            return false;
        }
    }

    private SqlType typeOf(TypeKind kind) {
        return switch (kind) {
            case DECIMAL -> pick(DECIMALS);
            case CHAR, VARCHAR -> new SqlType(kind, 1, 0, List.of());
            default -> SqlType.of(kind);
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<Value> edgesOf(SqlType type) {
        Stream<Value> values = switch (type.kind()) {
            case BOOLEAN -> parsed(type, "true", "false");
            case TINYINT -> integers(Byte.MAX_VALUE);
            case SMALLINT -> integers(Short.MAX_VALUE);
            case INT -> integers(Integer.MAX_VALUE);
            case BIGINT -> Stream.concat(integers(Long.MAX_VALUE), integers(Integer.MAX_VALUE));
            case FLOAT, DOUBLE -> parsed(type, "0", "-0", "0.1", "-1", "1e-44", "3e38", "-1e19", "inf", "-inf", "nan");
            case DECIMAL -> {
                String most = "0" + "9".repeat(type.precision() - type.scale()) + "." + "9".repeat(type.scale());
                yield parsed(type, "0", most, "-" + most, "1e-" + type.scale(), "-5e-" + type.scale());
            }
            case DATE -> parsed(type, "0001-01-01", "1399-12-31", "2024-02-29", "9999-12-31");
            case TIMESTAMP -> parsed(type, "1400-01-01", "1969-12-31 23:59:59.5", "9999-12-31 23:59:59.999999999");
            case CHAR, VARCHAR -> parsed(type, " ", "1");
            case STRING, BINARY ->
                Stream.concat(
                        Stream.of(TEXTS).map(Value::ofText),
                        Stream.of(BROKEN_UTF8).map(bytes -> Value.ofBytes(bytes, 0, bytes.length)));
            default -> Stream.empty();
        };
        return Stream.concat(values, Stream.of(Value.NULL)).toList();
    }

    private static Stream<Value> integers(long max) {
        return Stream.of(-max - 1, -max, -2L, -1L, 0L, 1L, 2L, 36L, max).map(Value.OfLong::new);
    }

    private static Stream<Value> parsed(SqlType type, String... texts) {
        return Stream.of(texts).map(text -> ValueText.parse(type, text));
    }
}

package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.functions.BoundFunction;
import io.nyala.functions.Coercion;
import io.nyala.functions.Functions;
import io.nyala.functions.ValueText;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Random expressions, and batches in every encoding for them. There are two columns of each type. */
final class RandomInputs {
    private static final Map<SqlType, List<String>> SAMPLES = Map.ofEntries(
            Map.entry(SqlType.BOOLEAN, List.of("true", "false")),
            Map.entry(SqlType.TINYINT, List.of("-128", "-1", "0", "1", "2", "3", "127")),
            Map.entry(SqlType.BIGINT, List.of("-9223372036854775808", "-7", "0", "1", "5", "9223372036854775807")),
            Map.entry(SqlType.FLOAT, List.of("-1.5", "0", "0.1", "7")),
            Map.entry(SqlType.DOUBLE, List.of("nan", "-inf", "-0", "0", "2.5", "1e10")),
            Map.entry(SqlType.decimal(7, 2), List.of("-99999.99", "0", "0.05", "1", "12.5")),
            Map.entry(SqlType.decimal(30, 4), List.of("-1e25", "-2.0001", "0", "1", "123456789012345678901.5")),
            Map.entry(SqlType.STRING, List.of("", "a", " ab ", "%b%", "12", "year", "2020-02-29", "a_")),
            Map.entry(SqlType.character(3), List.of("", "a", "abc")),
            Map.entry(SqlType.DATE, List.of("0001-01-01", "1969-12-31", "2020-02-29", "9999-12-31")),
            Map.entry(SqlType.TIMESTAMP, List.of("1400-01-01", "1969-12-31 23:59:59.5", "2020-02-29 01:02:03")));
    private static final List<SqlType> TYPES = SAMPLES.keySet().stream()
            .sorted(Comparator.comparing(SqlType::toString))
            .toList();
    private static final Map<SqlType, List<Value>> VALUES = TYPES.stream()
            .collect(Collectors.toMap(
                    type -> type,
                    type -> SAMPLES.get(type).stream()
                            .map(text -> ValueText.parse(type, text))
                            .toList()));
    private static final List<String> COMPARISONS = List.of("eq", "ne", "lt", "le", "gt", "ge", "not_distinct");
    /** Without those that would take long, or much memory, on large numbers. */
    private static final List<String> FUNCTIONS = Functions.names().stream()
            .filter(name -> !Set.of("sleep", "repeat", "cast").contains(name))
            .toList();

    private final Random random;
    private final List<Expression> earlier = new ArrayList<>();
    private final List<FlatVector> dictionaries = new ArrayList<>();

    RandomInputs(long seed) {
        random = new Random(seed);
        TYPES.forEach(type -> dictionaries.add(flat(type, 1 + random.nextInt(40))));
    }

    Batch batch() {
        int size = random.nextInt(70);
        Vector[] columns = new Vector[2 * TYPES.size()];
        Arrays.setAll(columns, i -> vector(i / 2, size));
        return new Batch(columns, size);
    }

    private Vector vector(int typeIndex, int size) {
        SqlType type = TYPES.get(typeIndex);
        FlatVector dictionary = random.nextInt(4) > 0 ? dictionaries.get(typeIndex) : flat(type, 5);
        return switch (random.nextInt(5)) {
            case 0 -> new ConstantVector(flat(type, 1), size);
            case 1, 2 ->
                new DictionaryVector(
                        dictionary, random.ints(size, 0, dictionary.size()).toArray(), size);
            default -> flat(type, size);
        };
    }

    /** The slots of NULLs hold values, which may be ones that a function fails on. */
    private FlatVector flat(SqlType type, int size) {
        VectorBuilder builder = VectorBuilder.of(Layout.of(type));
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            builder.append(pick(VALUES.get(type)));
            nulls[row] = random.nextInt(4) == 0;
        }
        return builder.build().withNulls(random.nextBoolean() ? nulls : null);
    }

    private Value value(SqlType type) {
        return random.nextInt(10) == 0 ? Value.NULL : pick(VALUES.get(type));
    }

    Expression any(int depth) {
        return depth > 0 && random.nextBoolean() ? call(depth) : of(pick(TYPES), depth);
    }

    /** Repeats earlier expressions, so that there are common ones to share. */
    Expression of(SqlType type, int depth) {
        List<Expression> alike =
                earlier.stream().filter(e -> Expressions.typeOf(e).equals(type)).toList();
        if (!alike.isEmpty() && random.nextInt(6) == 0) {
            return pick(alike);
        }
        if (depth == 0 || (!type.equals(SqlType.BOOLEAN) && random.nextBoolean())) {
            return random.nextInt(3) == 0 ? Trees.literal(type, value(type)) : column(type);
        }
        Expression made = type.equals(SqlType.BOOLEAN) && random.nextInt(4) > 0
                ? condition(depth - 1)
                : compound(type, depth - 1);
        earlier.add(made);
        return made;
    }

    private Expression column(SqlType type) {
        return Trees.column(2 * TYPES.indexOf(type) + random.nextInt(2), type);
    }

    private Expression compound(SqlType type, int depth) {
        return switch (random.nextInt(3)) {
            case 0 -> Trees.choice(several(SqlType.BOOLEAN, 2, depth), several(type, 2, depth), of(type, depth));
            case 1 ->
                Trees.typed(type)
                        .setCoalesce(Trees.listOf(several(type, 3, depth)))
                        .build();
            default -> {
                Expression value = any(depth);
                yield Coercion.canCastExplicitly(Expressions.typeOf(value), type)
                        ? Trees.cast(value, type)
                        : column(type);
            }
        };
    }

    private Expression condition(int depth) {
        SqlType type = pick(TYPES);
        return switch (random.nextInt(9)) {
            case 0 -> Trees.and(several(SqlType.BOOLEAN, 3, depth).toArray(Expression[]::new));
            case 1 -> Trees.or(several(SqlType.BOOLEAN, 3, depth).toArray(Expression[]::new));
            case 2 -> Trees.call("not", of(SqlType.BOOLEAN, depth));
            case 3 -> Trees.typed(SqlType.BOOLEAN).setIsNull(any(depth)).build();
            case 4 ->
                Trees.in(
                        of(type, depth),
                        Stream.generate(() -> value(type))
                                .limit(1 + random.nextInt(3))
                                .toList());
            case 5 -> Trees.and(bound(column(type), type), bound(column(type), type));
            default -> Trees.call(pick(COMPARISONS), of(type, depth), of(type, depth));
        };
    }

    private Expression bound(Expression column, SqlType type) {
        return Trees.call(pick(COMPARISONS), column, Trees.literal(type, value(type)));
    }

    private Expression call(int depth) {
        String name = pick(FUNCTIONS);
        for (int attempt = 0; attempt < 100; attempt++) {
            List<SqlType> types =
                    Stream.generate(() -> pick(TYPES)).limit(random.nextInt(4)).toList();
            if (binds(name, types)) {
                return Trees.call(
                        name, types.stream().map(type -> of(type, depth - 1)).toArray(Expression[]::new));
            }
        }
        return column(pick(TYPES));
    }

    private static boolean binds(String name, List<SqlType> types) {
        try {
            BoundFunction function = Functions.bind(name, types);
            // Leaves out those that hold a literal to stricter rules than a column, which the interpreter cannot know.
            function.checkLiterals(function.argumentTypes().stream()
                    .map(type -> type.isText() ? Optional.<Value>of(Value.ofText("")) : Optional.<Value>empty())
                    .toList());
            return function.isDeterministic() && function.argumentTypes().size() == types.size();
        } catch (NyalaException _) {
            return false;
        }
    }

    private List<Expression> several(SqlType type, int count, int depth) {
        return Stream.generate(() -> of(type, depth)).limit(count).toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

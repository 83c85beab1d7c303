package io.nyala.planner.analysis;

import io.nyala.functions.FunctionDoc;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.planner.logical.Assignment;
import io.nyala.sql.tree.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The calls of {@code grouping} and {@code grouping_id} in one SELECT, which tell the keys that a row's set lacks. */
public final class GroupingFlags {
    private static final String GROUPING = "grouping";
    static final Set<String> NAMES = Set.of(GROUPING, "grouping_id");

    private record Signature(List<Expr> keys, SqlType type) {}

    private record Flags(Column result, Expression.Call call) {}

    private final Map<Signature, Flags> calls = new LinkedHashMap<>();

    GroupingFlags() {}

    public static List<FunctionDoc> docs() {
        return List.of(
                new FunctionDoc(
                        GROUPING,
                        "T -> TINYINT",
                        "1 if the row's grouping set lacks this key, and otherwise 0.",
                        "grouping(s) FROM t WHERE n = 20 GROUP BY ROLLUP(s) ORDER BY s -> 0; 0; 1"),
                new FunctionDoc(
                        "grouping_id",
                        "[T, …] -> BIGINT",
                        "The grouping() of each argument as one bit, the last one lowest. With no argument, of all keys.",
                        "grouping_id(n, s) FROM t WHERE id = 1 GROUP BY ROLLUP(n, s) ORDER BY 1 -> 0; 1; 3"));
    }

    Column add(Expression.Call call, List<Expr> arguments, ColumnAllocator allocator) {
        if (call.name().equals(GROUPING) && arguments.isEmpty()) {
            throw Errors.mismatch(call.position(), "grouping() needs an argument");
        }
        // The standard's grouping() of several keys is grouping_id().
        SqlType type = call.name().equals(GROUPING) && arguments.size() == 1 ? SqlType.TINYINT : SqlType.BIGINT;
        return calls.computeIfAbsent(
                        new Signature(arguments, type), _ -> new Flags(allocator.allocate(Labels.of(call), type), call))
                .result();
    }

    List<Column> results() {
        return calls.values().stream().map(Flags::result).toList();
    }

    void check(Set<Expr> keys) {
        calls.forEach((signature, flags) -> {
            Expression.Call call = flags.call();
            if (keys.isEmpty()) {
                throw Errors.invalid(call.position(), call.name() + "() needs a GROUP BY");
            }
            for (int i = 0; i < signature.keys().size(); i++) {
                if (!keys.contains(signature.keys().get(i))) {
                    throw Errors.invalid(
                            call.arguments().get(i).position(), call.name() + "() takes only keys of the GROUP BY");
                }
            }
            if (keysOf(signature, keys).size() >= Long.SIZE) {
                throw Errors.invalid(call.position(), call.name() + "() cannot tell of more than 63 keys");
            }
        });
    }

    /** The value of each call for the rows of one set. */
    List<Assignment> valuesIn(Set<Expr> set, Set<Expr> keys) {
        List<Assignment> values = new ArrayList<>();
        calls.forEach((signature, flags) -> {
            long bits = 0;
            for (Expr key : keysOf(signature, keys)) {
                bits = 2 * bits + (set.contains(key) ? 0 : 1);
            }
            values.add(new Assignment(flags.result(), Literal.of(bits, signature.type())));
        });
        return values;
    }

    private static Collection<Expr> keysOf(Signature signature, Set<Expr> keys) {
        return signature.keys().isEmpty() ? keys : signature.keys();
    }
}

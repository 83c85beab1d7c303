package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.ExprText;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.SortKey;
import io.nyala.planner.logical.Window;
import io.nyala.planner.logical.WindowCall;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.WindowSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects the analytic functions of one SELECT, and then computes them with as few sorts as their windows allow. */
final class Windows {
    private record SortValue(Expr value, boolean descending, boolean nullsFirst) {}

    private record Signature(AnalyticCall call, List<Expr> partition, List<SortValue> order, WindowFrame frame) {}

    /** A call's result, and where its text names columns, for the errors of grouping. */
    private record Result(Column column, List<Scope.Use> uses, Position position) {}

    /** A call whose operands are columns. */
    private record Placed(Set<Column> partition, List<SortKey> order, WindowCall call) {
        boolean sharesSortOf(Placed longer) {
            return partition.equals(longer.partition)
                    && longer.order.subList(0, order.size()).equals(order);
        }
    }

    private final Block block;
    private final NamedWindows named;
    private final ExpressionAnalyzer operands;
    private final Map<Signature, Result> calls = new LinkedHashMap<>();
    private final Set<Column> results = new HashSet<>();

    /** {@code operands} analyses what stands inside a call and its window. */
    Windows(List<WindowSpec.Named> definitions, ExpressionAnalyzer operands) {
        this.block = operands.block();
        this.named = new NamedWindows(definitions);
        this.operands = operands;
        // A mistake is one also in a window that no call uses.
        for (WindowSpec window : named.all()) {
            keys(window.partitionBy(), "PARTITION BY");
            WindowFrame.analyze(window, sortValues(window), operands);
        }
    }

    /** The column that holds a call's result. */
    Expr analytic(Expression.Over over) {
        int mark = block.scope().mark();
        WindowSpec window = named.resolve(over.window());
        AnalyticCall call = AnalyticCall.analyze(over, window, operands);
        List<Expr> partition = keys(window.partitionBy(), "PARTITION BY");
        List<Expr> sortValues = sortValues(window);
        WindowFrame frame = call.readsFrame() ? WindowFrame.analyze(window, sortValues, operands) : WindowFrame.ALL;
        if (call.skip() == WindowCall.Skip.DUPLICATES && !frame.startsWithPartition()) {
            throw Errors.unsupported(over.position(), "DISTINCT in a frame that does not start at UNBOUNDED PRECEDING");
        }
        List<SortValue> order = IntStream.range(0, sortValues.size())
                .mapToObj(i -> new SortValue(
                        sortValues.get(i),
                        window.orderBy().get(i).descending(),
                        window.orderBy().get(i).nullsFirst()))
                .toList();
        return calls.computeIfAbsent(new Signature(call, partition, order, frame), _ -> {
                    Column column = block.environment().columns().allocate(Labels.of(over), call.type());
                    results.add(column);
                    return new Result(column, block.scope().usesSince(mark), over.position());
                })
                .column();
    }

    private List<Expr> sortValues(WindowSpec window) {
        return keys(window.orderBy().stream().map(Query.SortItem::expression).toList(), "ORDER BY");
    }

    private List<Expr> keys(List<Expression> expressions, String clause) {
        return expressions.stream()
                .map(key -> Casts.requireScalar(operands.analyze(key), clause, key.position()))
                .toList();
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    /** Refuses an item of the select list that a clause names, if it is computed only after that clause. */
    void checkAbsent(Expr item, String clause, Position position) {
        if (block.subqueries().reads(item, results)) {
            throw Errors.invalid(position, clause + " cannot use an item that has an analytic function");
        }
    }

    /** The input with the results of all calls. {@code overGroups} restates an operand over the input's columns. */
    Plan apply(Plan input, Function<Term, Expr> overGroups) {
        if (calls.isEmpty()) {
            return input;
        }
        Map<Expr, Expr> restated = new LinkedHashMap<>();
        calls.forEach((signature, result) -> operandsOf(signature)
                .forEach(operand -> restated.computeIfAbsent(
                        operand, _ -> overGroups.apply(new Term(operand, result.uses(), result.position())))));
        ColumnAllocator allocator = block.environment().columns();
        Projection values = new Projection(block.subqueries().attach(input, List.copyOf(restated.values())), allocator);
        Map<Expr, Column> columns = new HashMap<>();
        restated.forEach((operand, value) -> columns.put(operand, values.add(value, ExprText.nameOf(value))));
        Projection limits = new Projection(values.extended(), allocator);
        List<Placed> placed = calls.entrySet().stream()
                .map(entry -> place(entry.getKey(), entry.getValue().column(), columns, limits))
                .toList();
        return stack(limits.extended(), placed);
    }

    private static Stream<Expr> operandsOf(Signature signature) {
        return Stream.of(
                        signature.partition().stream(),
                        signature.order().stream().map(SortValue::value),
                        signature.call().arguments().stream())
                .flatMap(part -> part);
    }

    private static Placed place(Signature signature, Column result, Map<Expr, Column> columns, Projection limits) {
        Function<Expr, Column> columnOf = operand -> Objects.requireNonNull(columns.get(operand));
        Set<Column> partition =
                signature.partition().stream().map(columnOf).collect(Collectors.toCollection(LinkedHashSet::new));
        List<SortKey> written = signature.order().stream()
                .map(key -> new SortKey(columnOf.apply(key.value()), key.descending(), key.nullsFirst()))
                .toList();
        Set<Column> settled = new HashSet<>(partition);
        List<SortKey> order =
                written.stream().filter(key -> settled.add(key.column())).toList();
        AnalyticCall call = signature.call();
        return new Placed(
                partition,
                order,
                new WindowCall(
                        call.function(),
                        call.arguments().stream().map(columnOf).toList(),
                        call.parameter(),
                        call.skip(),
                        order.size(),
                        signature.frame().bind(written, limits),
                        result));
    }

    /**
     * A call shares the sort of another whose order starts with its own. Windows with few partition keys come first,
     * since their exchange may serve the next ones too, and those with none, which gather all rows, come last.
     */
    private static Plan stack(Plan input, List<Placed> calls) {
        List<List<Placed>> sorts = new ArrayList<>();
        for (Placed call : calls.stream()
                .sorted(Comparator.comparingInt(placed -> -placed.order().size()))
                .toList()) {
            sorts.stream()
                    .filter(sharing -> call.sharesSortOf(sharing.getFirst()))
                    .findFirst()
                    .ifPresentOrElse(sharing -> sharing.add(call), () -> sorts.add(new ArrayList<>(List.of(call))));
        }
        sorts.sort(Comparator.comparingInt(
                sharing -> sharing.getFirst().partition().isEmpty()
                        ? Integer.MAX_VALUE
                        : sharing.getFirst().partition().size()));
        Plan plan = input;
        for (List<Placed> sharing : sorts) {
            plan = new Window(
                    plan,
                    List.copyOf(sharing.getFirst().partition()),
                    sharing.getFirst().order(),
                    sharing.stream().map(Placed::call).toList());
        }
        return plan;
    }
}

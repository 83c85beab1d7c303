package io.nyala.planner.analysis;

import io.nyala.functions.Operators;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Aggregate;
import io.nyala.planner.logical.Join;
import io.nyala.planner.logical.JoinKind;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.logical.Window;
import io.nyala.sql.SqlParser;
import io.nyala.sql.tree.QueryBody;
import io.nyala.sql.tree.QueryBody.SetOperator;
import io.nyala.sql.tree.QueryBody.SetStep;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Analyses a chain of UNION, INTERSECT and EXCEPT. A run of unions becomes one node, however long it is; INTERSECT and
 * EXCEPT become semi and anti joins in which NULLs are equal.
 */
final class SetOperationAnalyzer {
    private final ColumnAllocator allocator;
    private final RowType rowType = new RowType("the set operation");

    /** The result so far is the union of these, without duplicates if {@link #distinct}. */
    private final List<Rows> run = new ArrayList<>();

    private boolean distinct;
    private int depth;

    private SetOperationAnalyzer(ColumnAllocator allocator) {
        this.allocator = allocator;
    }

    static Rows analyze(QueryBody.SetOperations chain, Environment environment) {
        SetOperationAnalyzer analyzer = new SetOperationAnalyzer(environment.columns());
        Rows first = analyzer.operand(chain.first(), environment);
        List<Rows> others = chain.steps().stream()
                .map(step -> analyzer.operand(step.operand(), environment))
                .toList();
        analyzer.run.add(analyzer.convert(first, chain.position()));
        for (int i = 0; i < others.size(); i++) {
            SetStep step = chain.steps().get(i);
            analyzer.combine(step, analyzer.convert(others.get(i), step.position()));
        }
        return analyzer.endRun();
    }

    private Rows operand(QueryBody body, Environment environment) {
        Rows rows = QueryAnalyzer.analyze(body, environment);
        rowType.widen(Calls.types(rows.columns()), body.position());
        return rows;
    }

    private Rows convert(Rows rows, Position position) {
        List<Expr> values = Casts.implicit(rows.columns(), rowType.types(), position);
        Projection projection = new Projection(rows.plan(), allocator);
        List<Column> columns = IntStream.range(0, values.size())
                .mapToObj(i -> projection.add(values.get(i), rows.names().get(i)))
                .toList();
        return new Rows(projection.extended(), columns, rows.names());
    }

    private void combine(SetStep step, Rows right) {
        boolean union = step.operator() == SetOperator.UNION;
        if (!union || !step.all()) {
            String user = union ? "UNION without ALL" : step.operator().name();
            right.columns().forEach(column -> Casts.requireScalar(column, user, step.position()));
        }
        boolean continuesRun = union && !(step.all() && distinct);
        if (!continuesRun && ++depth > SqlParser.MAX_NESTING) {
            throw Errors.invalid(
                    step.position(),
                    "the set operations are nested more than " + SqlParser.MAX_NESTING + " levels deep");
        }
        if (!union) {
            distinct &= step.all();
            run.add(step.all() ? matchCopies(endRun(), right, step) : match(endRun(), right, step));
        } else if (continuesRun) {
            run.add(right);
        } else {
            run.addAll(List.of(endRun(), right));
        }
        distinct = !step.all();
    }

    /** With ALL, the nth copy of a row on the left matches only its nth copy on the right. */
    private Rows matchCopies(Rows left, Rows right, SetStep step) {
        return left.withPlan(
                match(numberCopies(left), numberCopies(right), step).plan());
    }

    private Rows numberCopies(Rows rows) {
        Column number = allocator.allocate("copy", SqlType.BIGINT);
        return new Rows(
                Window.rowNumber(rows.plan(), rows.columns(), List.of(), number),
                Stream.concat(rows.columns().stream(), Stream.of(number)).toList(),
                Stream.concat(rows.names().stream(), Stream.of(number.name())).toList());
    }

    private static Rows match(Rows left, Rows right, SetStep step) {
        List<Expr> conditions = IntStream.range(0, left.columns().size())
                .mapToObj(i -> Calls.call(
                        Operators.NOT_DISTINCT,
                        step.position(),
                        left.columns().get(i),
                        right.columns().get(i)))
                .toList();
        JoinKind kind = step.operator() == SetOperator.INTERSECT ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
        return left.withPlan(new Join(kind, left.plan(), right.plan(), conditions));
    }

    private Rows endRun() {
        Rows rows = run.getFirst();
        if (run.size() > 1) {
            List<Column> columns = rowType.allocate(rows.names(), allocator);
            Plan union = new UnionAll(
                    run.stream().map(Rows::plan).toList(),
                    run.stream().map(Rows::columns).toList(),
                    columns);
            rows = new Rows(union, columns, rows.names());
        }
        run.clear();
        return distinct ? rows.withPlan(new Aggregate(rows.plan(), rows.columns(), List.of())) : rows;
    }
}

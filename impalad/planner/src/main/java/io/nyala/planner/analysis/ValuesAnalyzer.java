package io.nyala.planner.analysis;

import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Plan;
import io.nyala.planner.logical.UnionAll;
import io.nyala.planner.logical.Values;
import io.nyala.sql.tree.QueryBody;
import io.nyala.sql.tree.SelectItem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Analyses VALUES. */
final class ValuesAnalyzer {
    private ValuesAnalyzer() {}

    static Rows analyze(QueryBody.Values values, Environment environment) {
        Block block = new Block(Namespace.EMPTY, environment);
        ExpressionAnalyzer analyzer = block.scalars("VALUES");
        List<List<Expr>> rows = new ArrayList<>();
        RowType rowType = new RowType("VALUES");
        for (List<SelectItem.Single> items : values.rows()) {
            List<Expr> row = analyzer.analyze(
                    items.stream().map(SelectItem.Single::expression).toList());
            rowType.widen(Calls.types(row), items.getFirst().expression().position());
            rows.add(row);
        }
        if (environment.analysis().settings().unpaddedValues()) {
            rowType.widen(unpadded(rowType.types(), rows), values.position());
        }
        rows.replaceAll(row -> Casts.implicit(row, rowType.types(), values.position()));
        List<String> names = IntStream.range(0, values.rows().getFirst().size())
                .mapToObj(i -> Labels.of(values.rows().getFirst().get(i), i, environment.naming()))
                .toList();
        List<Column> columns = rowType.allocate(names, environment.columns());
        Plan plan = block.subqueries().isEmpty() ? new Values(columns, rows) : unionOfRows(rows, columns, block);
        return new Rows(plan, columns, names);
    }

    /** The types, with VARCHAR in place of a CHAR that would pad some value. */
    private static List<SqlType> unpadded(List<SqlType> types, List<List<Expr>> rows) {
        List<SqlType> unpadded = new ArrayList<>(types);
        for (List<Expr> row : rows) {
            for (int i = 0; i < types.size(); i++) {
                SqlType type = row.get(i).type();
                if (types.get(i).kind() == TypeKind.CHAR && type.isText() && !type.equals(types.get(i))) {
                    unpadded.set(i, SqlType.varchar(types.get(i).precision()));
                }
            }
        }
        return unpadded;
    }

    /** A subquery needs an input to be applied to, so each row gets its own. */
    private static Plan unionOfRows(List<List<Expr>> rows, List<Column> columns, Block block) {
        List<Plan> inputs = new ArrayList<>();
        List<List<Column>> sources = new ArrayList<>();
        for (List<Expr> row : rows) {
            Projection projection = new Projection(
                    block.subqueries().attach(Values.oneRow(), row),
                    block.environment().columns());
            sources.add(
                    row.stream().map(value -> projection.add(value, "value")).toList());
            inputs.add(projection.only());
        }
        return new UnionAll(inputs, sources, columns);
    }
}

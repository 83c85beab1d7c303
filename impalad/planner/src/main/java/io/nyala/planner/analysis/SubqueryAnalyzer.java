package io.nyala.planner.analysis;

import io.nyala.functions.Coercion;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.logical.Apply;
import io.nyala.planner.logical.Plan;
import io.nyala.sql.tree.Query;
import java.util.List;

/** Analyses a subquery in an expression, and gives the column that its result will be. */
final class SubqueryAnalyzer {
    private final Block block;
    private final Position position;
    private final Rows rows;
    private final List<Scope.Use> correlation;

    SubqueryAnalyzer(Query query, Position position, ExpressionAnalyzer host) {
        this.block = host.block();
        int mark = block.scope().mark();
        this.position = position;
        this.rows = QueryAnalyzer.analyze(query, block.environment().inside(host));
        this.correlation = block.scope().usesSince(mark);
    }

    Expr exists() {
        return result(rows.plan(), new Apply.Exists(), "exists", SqlType.BOOLEAN);
    }

    Expr scalar() {
        Column value = onlyColumn();
        return result(rows.plan(), new Apply.Scalar(value), value.name(), value.type());
    }

    Expr contains(Expr needle) {
        Column value = onlyColumn();
        SqlType type = Coercion.comparisonType(needle.type(), value.type())
                .orElseThrow(() -> Errors.mismatch(
                        position, "cannot compare " + needle.type() + " with the subquery's " + value.type()));
        Projection projection = new Projection(rows.plan(), block.environment().columns());
        Column converted = projection.add(Casts.implicit(value, type, position), value.name());
        Apply.Form form = new Apply.In(Casts.implicit(needle, type, position), converted);
        return result(projection.extended(), form, "in", SqlType.BOOLEAN);
    }

    private Column onlyColumn() {
        if (rows.columns().size() != 1) {
            throw Errors.invalid(
                    position,
                    "the subquery must give one column, but gives "
                            + rows.columns().size());
        }
        return rows.columns().getFirst();
    }

    private Expr result(Plan plan, Apply.Form form, String name, SqlType type) {
        Column result = block.environment().columns().allocate(name, type);
        return block.subqueries().add(new Pending.Subquery(plan, form, result, correlation, position));
    }
}

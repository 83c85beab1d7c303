package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.planner.expression.Expr;
import io.nyala.sql.tree.Expression;
import java.util.List;

/**
 * An analysed expression of a select list, HAVING or ORDER BY, before grouping has been applied to it.
 *
 * @param uses where it names the block's columns outside of aggregates
 */
record Term(Expr value, List<Scope.Use> uses, Position position) {
    static Term analyze(Expression expression, ExpressionAnalyzer analyzer) {
        Scope scope = analyzer.block().scope();
        int mark = scope.mark();
        Expr value = analyzer.analyze(expression);
        return new Term(value, scope.usesSince(mark), expression.position());
    }
}

package io.nyala.sql;

import static io.nyala.sql.Tokens.position;

import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.AliasedContext;
import io.nyala.sql.grammar.ImpalaParser.DerivedTableContext;
import io.nyala.sql.grammar.ImpalaParser.FilesContext;
import io.nyala.sql.grammar.ImpalaParser.FromContext;
import io.nyala.sql.grammar.ImpalaParser.JoinContext;
import io.nyala.sql.grammar.ImpalaParser.JoinKindContext;
import io.nyala.sql.grammar.ImpalaParser.LateralViewContext;
import io.nyala.sql.grammar.ImpalaParser.NamedQueryContext;
import io.nyala.sql.grammar.ImpalaParser.NestedJoinContext;
import io.nyala.sql.grammar.ImpalaParser.NestedQueryContext;
import io.nyala.sql.grammar.ImpalaParser.OrderingContext;
import io.nyala.sql.grammar.ImpalaParser.PivotContext;
import io.nyala.sql.grammar.ImpalaParser.QueryContext;
import io.nyala.sql.grammar.ImpalaParser.QueryTermContext;
import io.nyala.sql.grammar.ImpalaParser.RelationContext;
import io.nyala.sql.grammar.ImpalaParser.SelectContext;
import io.nyala.sql.grammar.ImpalaParser.SelectItemContext;
import io.nyala.sql.grammar.ImpalaParser.SetOperationContext;
import io.nyala.sql.grammar.ImpalaParser.TableContext;
import io.nyala.sql.grammar.ImpalaParser.TableSampleContext;
import io.nyala.sql.grammar.ImpalaParser.UnnestContext;
import io.nyala.sql.grammar.ImpalaParser.UnpivotContext;
import io.nyala.sql.grammar.ImpalaParser.ValuesContext;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Query;
import io.nyala.sql.tree.Query.NamedQuery;
import io.nyala.sql.tree.Query.Ordering;
import io.nyala.sql.tree.QueryBody;
import io.nyala.sql.tree.QueryBody.SetOperator;
import io.nyala.sql.tree.QueryBody.SetStep;
import io.nyala.sql.tree.Relation;
import io.nyala.sql.tree.Relation.JoinKind;
import io.nyala.sql.tree.SelectItem;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.BufferedTokenStream;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of queries and their FROM clauses. */
final class QueryBuilder {
    private final Hints hints;
    private final Nesting nesting;
    private final ExpressionBuilder expressions;
    private final AnalyticsBuilder analytics;

    QueryBuilder(BufferedTokenStream tokens, Nesting nesting) {
        this.hints = new Hints(tokens);
        this.nesting = nesting;
        this.expressions = new ExpressionBuilder(this, nesting);
        this.analytics = new AnalyticsBuilder(expressions, nesting);
    }

    Query query(QueryContext context) {
        if (context.change() != null) {
            String word = context.change().start.getText().toUpperCase(Locale.ROOT);
            throw Tokens.syntaxError(
                    context.change().start, "expected a query, but " + word + " is a statement of its own");
        }
        return nesting.descend(1, context.start, () -> {
            List<NamedQuery> with =
                    context.namedQuery().stream().map(this::namedQuery).toList();
            QueryBody body = body(context);
            Ordering ordering = ordering(context.ordering());
            if (body instanceof Query inner && inner.with().isEmpty() && ordering.isEmpty()) {
                return new Query(with, inner.body(), inner.ordering(), position(context.start));
            }
            return new Query(with, body, ordering, position(context.start));
        });
    }

    NamedQuery namedQuery(NamedQueryContext context) {
        return new NamedQuery(
                Tokens.identifier(context.identifier()),
                Tokens.identifiers(context.identifierList()),
                query(context.query()));
    }

    private QueryBody body(QueryContext context) {
        QueryBody first = term(context.queryTerm());
        List<SetStep> steps = context.setOperation().stream().map(this::setStep).toList();
        return steps.isEmpty() ? first : new QueryBody.SetOperations(first, steps);
    }

    private SetStep setStep(SetOperationContext context) {
        SetOperator operator =
                context.MINUS() != null ? SetOperator.EXCEPT : Tokens.keyword(SetOperator.class, context.operator);
        return new SetStep(operator, context.ALL() != null, term(context.queryTerm()), position(context.operator));
    }

    private QueryBody term(QueryTermContext context) {
        return switch (context) {
            case SelectContext select -> ordered(select(select), select.ordering());
            case ValuesContext values -> ordered(values(values), values.ordering());
            case NestedQueryContext nested -> query(nested.query());
            default -> throw Tokens.unhandled(context);
        };
    }

    private QueryBody ordered(QueryBody body, @Nullable OrderingContext context) {
        Ordering ordering = context == null ? Ordering.NONE : ordering(context);
        return ordering.isEmpty() ? body : new Query(List.of(), body, ordering, body.position());
    }

    private Ordering ordering(OrderingContext context) {
        return new Ordering(
                context.sortItem().stream().map(expressions::sortItem).toList(),
                expressions.optional(context.limit),
                expressions.optional(context.offset));
    }

    private QueryBody select(SelectContext context) {
        List<String> written =
                hints.between(context.start, context.selectItem(0).start, context.selectHints, Hints.Place.SELECT);
        if (context.whereHints != null) {
            var _ = hints.around(context.whereHints, context.whereHints, Hints.Place.PREDICATE);
        }
        return new QueryBody.Select(
                context.DISTINCT() != null,
                context.STRAIGHT_JOIN() != null || written.contains("straight_join"),
                context.selectItem().stream().map(this::selectItem).toList(),
                Optional.ofNullable(context.from()).map(this::from),
                expressions.optional(context.where),
                analytics.groupBy(context.groupBy()),
                expressions.optional(context.having),
                context.namedWindow().stream().map(analytics::namedWindow).toList(),
                expressions.optional(context.qualify),
                position(context.start));
    }

    private QueryBody values(ValuesContext context) {
        List<List<SelectItem.Single>> rows = context.row().stream()
                .map(row -> row.aliased().stream().map(this::aliased).toList())
                .toList();
        return new QueryBody.Values(rows, position(context.start));
    }

    private SelectItem selectItem(SelectItemContext context) {
        if (context.aliased() != null) {
            return aliased(context.aliased());
        }
        List<String> qualifier = context.qualifiedName() == null ? List.of() : Tokens.path(context.qualifiedName());
        return new SelectItem.Star(qualifier, position(context.start));
    }

    private SelectItem.Single aliased(AliasedContext context) {
        return new SelectItem.Single(expressions.expression(context.expression()), Tokens.alias(context.alias()));
    }

    /** Each join puts the tables before it one level deeper. */
    Relation from(FromContext context) {
        List<JoinContext> joins = context.join();
        return nesting.descend(joins.size(), context.start, () -> {
            Relation relation = relation(context.relation());
            for (JoinContext join : joins) {
                relation = join(relation, join);
            }
            return relation;
        });
    }

    private Relation lateralView(Relation left, LateralViewContext context) {
        Relation.Explode explode = new Relation.Explode(
                Tokens.identifier(context.function),
                expressions.expression(context.expression()),
                Optional.ofNullable(context.name).map(Tokens::identifier),
                context.columns.stream().map(Tokens::identifier).toList(),
                position(context.function.start));
        JoinKind kind = context.OUTER() == null ? JoinKind.CROSS : JoinKind.LEFT_OUTER;
        return new Relation.Join(kind, left, explode, Optional.empty(), List.of(), List.of(), position(context.start));
    }

    private Relation join(Relation left, JoinContext context) {
        if (context.lateralView() != null) {
            return lateralView(left, context.lateralView());
        }
        boolean comma = context.JOIN() == null;
        JoinKind kind = comma ? JoinKind.CROSS : joinKind(context.joinKind());
        Relation right = relation(context.relation());
        Optional<Expression> on = expressions.optional(context.expression());
        List<String> written = comma
                ? List.of()
                : hints.between(
                        context.JOIN().getSymbol(), context.relation().start, context.bracketHints(), Hints.Place.JOIN);
        return new Relation.Join(
                kind, left, right, on, Tokens.identifiers(context.identifierList()), written, position(context.start));
    }

    private static JoinKind joinKind(JoinKindContext context) {
        boolean left = context.LEFT() != null;
        if (context.SEMI() != null) {
            return left ? JoinKind.LEFT_SEMI : JoinKind.RIGHT_SEMI;
        }
        if (context.ANTI() != null) {
            return left ? JoinKind.LEFT_ANTI : JoinKind.RIGHT_ANTI;
        }
        return switch (context.start.getType()) {
            case ImpalaLexer.LEFT -> JoinKind.LEFT_OUTER;
            case ImpalaLexer.RIGHT -> JoinKind.RIGHT_OUTER;
            case ImpalaLexer.FULL -> JoinKind.FULL_OUTER;
            case ImpalaLexer.CROSS -> JoinKind.CROSS;
            default -> JoinKind.INNER;
        };
    }

    Relation relation(RelationContext context) {
        return switch (context) {
            case TableContext table ->
                new Relation.Table(
                        Tokens.path(table.qualifiedName()),
                        Optional.ofNullable(table.asOf())
                                .map(asOf -> new Relation.AsOf(
                                        asOf.SYSTEM_VERSION() != null, expressions.expression(asOf.expression()))),
                        Tokens.alias(table.alias()),
                        Optional.ofNullable(table.tableSample()).map(QueryBuilder::sample),
                        hints.around(table, table.bracketHints(), Hints.Place.TABLE),
                        position(table.start));
            case FilesContext files ->
                new Relation.Files(
                        TableFunctions.selection(files.tableFunction()),
                        Tokens.alias(files.alias()),
                        Optional.ofNullable(files.tableSample()).map(QueryBuilder::sample),
                        hints.around(files, files.bracketHints(), Hints.Place.TABLE),
                        position(files.start));
            case DerivedTableContext derived ->
                new Relation.Derived(
                        query(derived.query()),
                        Tokens.alias(derived.alias()),
                        Tokens.identifiers(derived.identifierList()),
                        position(derived.start));
            case UnnestContext unnest ->
                new Relation.Unnest(
                        expressions.all(unnest.expression()),
                        Tokens.alias(unnest.alias())
                                .map(List::of)
                                .orElseGet(() -> Tokens.identifiers(unnest.identifierList())),
                        position(unnest.start));
            case NestedJoinContext nested -> from(nested.from());
            case PivotContext pivot -> nesting.descend(1, pivot.start, () -> pivot(pivot));
            case UnpivotContext unpivot -> nesting.descend(1, unpivot.start, () -> unpivot(unpivot));
            default -> throw Tokens.unhandled(context);
        };
    }

    private Relation pivot(PivotContext context) {
        return new Relation.Pivot(
                relation(context.relation()),
                context.aggregates.stream().map(this::aliased).toList(),
                Tokens.identifier(context.identifier()),
                context.row().aliased().stream().map(this::aliased).toList(),
                Tokens.alias(context.alias()),
                position(context.PIVOT().getSymbol()));
    }

    private Relation unpivot(UnpivotContext context) {
        return new Relation.Unpivot(
                relation(context.relation()),
                Tokens.identifier(context.value),
                Tokens.identifier(context.header),
                context.unpivotItem().stream()
                        .map(item -> new Relation.Unpivot.Item(
                                Tokens.identifier(item.identifier()), expressions.optional(item.expression())))
                        .toList(),
                Tokens.alias(context.alias()),
                position(context.UNPIVOT().getSymbol()));
    }

    static Relation.Sample sample(TableSampleContext sample) {
        if (!sample.percent.getText().matches("0*(100|\\d\\d?)")) {
            throw Tokens.syntaxError(sample.percent, "TABLESAMPLE takes a whole percentage, from 0 to 100");
        }
        if (sample.seed != null && !sample.seed.getText().matches("\\d{1,38}")) {
            throw Tokens.syntaxError(sample.seed, "REPEATABLE takes an integer");
        }
        return new Relation.Sample(
                Integer.parseInt(sample.percent.getText()),
                Optional.ofNullable(sample.seed).map(seed -> new BigInteger(seed.getText()).longValue()),
                position(sample.start));
    }

    Hints hints() {
        return hints;
    }
}

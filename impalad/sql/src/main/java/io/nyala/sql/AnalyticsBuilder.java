package io.nyala.sql;

import static io.nyala.sql.Tokens.position;

import io.nyala.metadata.error.Position;
import io.nyala.sql.grammar.ImpalaParser.CallContext;
import io.nyala.sql.grammar.ImpalaParser.FrameBoundContext;
import io.nyala.sql.grammar.ImpalaParser.FrameContext;
import io.nyala.sql.grammar.ImpalaParser.GroupByContext;
import io.nyala.sql.grammar.ImpalaParser.GroupingElementContext;
import io.nyala.sql.grammar.ImpalaParser.GroupingSetsContext;
import io.nyala.sql.grammar.ImpalaParser.NamedWindowContext;
import io.nyala.sql.grammar.ImpalaParser.NullTreatmentContext;
import io.nyala.sql.grammar.ImpalaParser.OverContext;
import io.nyala.sql.grammar.ImpalaParser.WindowContext;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.GroupingElement;
import io.nyala.sql.tree.WindowSpec;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of windows and of GROUP BY. */
final class AnalyticsBuilder {
    private final ExpressionBuilder expressions;
    private final Nesting nesting;

    AnalyticsBuilder(ExpressionBuilder expressions, Nesting nesting) {
        this.expressions = expressions;
        this.nesting = nesting;
    }

    /** The call, with its OVER clause if it has one. */
    Expression over(Expression call, CallContext context) {
        OverContext over = context.over();
        NullTreatmentContext nulls =
                over == null || context.nullTreatment() != null ? context.nullTreatment() : over.nullTreatment();
        if (over == null) {
            if (nulls != null) {
                throw Tokens.syntaxError(nulls.start, "IGNORE NULLS and RESPECT NULLS need an OVER clause");
            }
            return call;
        }
        if (context.nullTreatment() != null && over.nullTreatment() != null) {
            throw Tokens.syntaxError(over.start, "the call says twice what to do with NULLs");
        }
        if (!(call instanceof Expression.Call function)) {
            throw Tokens.syntaxError(over.start, "only an analytic or aggregate function takes an OVER clause");
        }
        WindowSpec window = over.identifier() == null
                ? window(over.window())
                : new WindowSpec(
                        Optional.of(Tokens.identifier(over.identifier())), List.of(), List.of(), Optional.empty());
        return new Expression.Over(function, nulls != null && nulls.IGNORE() != null, window, call.position());
    }

    WindowSpec.Named namedWindow(NamedWindowContext context) {
        return new WindowSpec.Named(Tokens.identifier(context.identifier()), window(context.window()));
    }

    private WindowSpec window(WindowContext context) {
        return new WindowSpec(
                Optional.ofNullable(context.identifier()).map(Tokens::identifier),
                expressions.all(context.expression()),
                context.sortItem().stream().map(expressions::sortItem).toList(),
                Optional.ofNullable(context.frame()).map(this::frame));
    }

    private WindowSpec.Frame frame(FrameContext context) {
        Position position = position(context.start);
        WindowSpec.Bound end = context.BETWEEN() == null
                ? new WindowSpec.Bound(WindowSpec.Side.CURRENT, Optional.empty(), position)
                : bound(context.frameBound(1));
        return new WindowSpec.Frame(context.ROWS() != null, bound(context.frameBound(0)), end, position);
    }

    private WindowSpec.Bound bound(FrameBoundContext context) {
        return new WindowSpec.Bound(
                Tokens.keyword(WindowSpec.Side.class, context.side),
                expressions.optional(context.expression()),
                position(context.start));
    }

    List<GroupingElement> groupBy(@Nullable GroupByContext context) {
        if (context == null) {
            return List.of();
        }
        List<GroupingElement> elements = elements(context.groupingElement());
        if (context.WITH() == null && context.groupingSets() == null) {
            return elements;
        }
        Token suffix = context.WITH() == null
                ? context.groupingSets().start
                : context.WITH().getSymbol();
        if (!elements.stream().allMatch(GroupingElement.Keys.class::isInstance)) {
            throw Tokens.syntaxError(suffix, "only plain keys may come before this form of grouping sets");
        }
        List<GroupingElement.Keys> items =
                elements.stream().map(GroupingElement.Keys.class::cast).toList();
        if (context.WITH() != null) {
            return List.of(shorthand(context.ROLLUP() != null, items, position(suffix)));
        }
        return List.of(sets(items.stream().flatMap(item -> item.keys().stream()).toList(), context.groupingSets()));
    }

    private List<GroupingElement> elements(List<GroupingElementContext> contexts) {
        return contexts.stream().map(this::element).toList();
    }

    private GroupingElement element(GroupingElementContext context) {
        if (context.groupingSets() != null) {
            return sets(List.of(), context.groupingSets());
        }
        List<GroupingElement.Keys> items = context.groupingKeys().stream()
                .map(keys -> new GroupingElement.Keys(expressions.all(keys.expression()), position(keys.start)))
                .toList();
        return context.ROLLUP() == null && context.CUBE() == null
                ? items.getFirst()
                : shorthand(context.ROLLUP() != null, items, position(context.start));
    }

    private GroupingElement sets(List<Expression> declared, GroupingSetsContext context) {
        return nesting.descend(
                1,
                context.start,
                () -> new GroupingElement.Sets(declared, elements(context.groupingElement()), position(context.start)));
    }

    private static GroupingElement shorthand(boolean rollup, List<GroupingElement.Keys> items, Position position) {
        return rollup ? new GroupingElement.Rollup(items, position) : new GroupingElement.Cube(items, position);
    }
}

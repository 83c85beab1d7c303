package io.nyala.planner.analysis;

import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.SelectItem;
import java.util.List;
import java.util.Locale;

/** Names result columns as Impala does: by their alias, their column, or else their SQL in a normal, lower-case form. */
final class Labels {
    private final StringBuilder text = new StringBuilder();

    private Labels() {}

    /** The name of the item at {@code index} of its list. */
    static String of(SelectItem.Single item, int index, Naming naming) {
        if (naming.stored()
                && item.alias().isEmpty()
                && !(withoutParentheses(item.expression()) instanceof Expression.Column)) {
            return "_c" + index;
        }
        return item.alias().map(Identifier::name).orElseGet(() -> of(item.expression()));
    }

    static String of(Expression expression) {
        if (withoutParentheses(expression) instanceof Expression.Column column) {
            return column.path().getLast();
        }
        return new Labels().add(expression).text.toString().toLowerCase(Locale.ROOT);
    }

    static Expression withoutParentheses(Expression expression) {
        return expression instanceof Expression.Parenthesized outer ? withoutParentheses(outer.inner()) : expression;
    }

    private Labels add(Expression expression) {
        return switch (expression) {
            case Expression.NullLiteral _ -> add("null");
            case Expression.BooleanLiteral literal -> add(String.valueOf(literal.value()));
            case Expression.NumberLiteral literal -> add(literal.value().toString());
            case Expression.StringLiteral literal -> add("'" + literal.source() + "'");
            case Expression.TypedLiteral literal -> add(literal.type() + " '" + literal.text() + "'");
            case Expression.Interval interval ->
                add("interval ").add(interval.amount()).add(" " + interval.unit());
            case Expression.Column column -> add(String.join(".", column.path()));
            case Expression.Call call -> call(call);
            case Expression.Over over ->
                call(over.call()).add(over.ignoreNulls() ? " ignore nulls" : "").add(" over(...)");
            case Expression.Extract extract ->
                add("extract(" + extract.field() + " from ")
                        .add(extract.source())
                        .add(")");
            case Expression.Cast cast ->
                add("cast(")
                        .add(cast.operand())
                        .add(" as " + cast.type())
                        .add(cast.format()
                                .map(format -> " format '" + format.source() + "')")
                                .orElse(")"));
            case Expression.Subscript subscript ->
                add(subscript.collection()).add("[").add(subscript.index()).add("]");
            case Expression.Field field ->
                add(field.struct()).add("." + field.name().name());
            case Expression.Case cases -> cases(cases);
            case Expression.Unary unary -> unary(unary);
            case Expression.Binary binary ->
                add(binary.left()).infix(false, binary.operator().symbol()).add(binary.right());
            case Expression.Comparison test ->
                add(test.left()).infix(false, test.operator().symbol()).add(test.right());
            case Expression.Chain chain ->
                list(
                        chain.operands(),
                        chain.connective() == Expression.Connective.BARS ? " || " : " " + chain.connective() + " ");
            case Expression.Like like ->
                add(like.operand())
                        .infix(like.negated(), like.operator().name())
                        .add(like.pattern());
            case Expression.Is is ->
                add(is.operand())
                        .add(is.negated() ? " is not " : " is ")
                        .add(is.test().name());
            case Expression.Between range ->
                add(range.operand())
                        .infix(range.negated(), "between")
                        .add(range.low())
                        .add(" and ")
                        .add(range.high());
            case Expression.InList in ->
                add(in.operand())
                        .infix(in.negated(), "in")
                        .add("(")
                        .list(in.items(), ", ")
                        .add(")");
            case Expression.InSubquery in ->
                add(in.operand()).infix(in.negated(), "in").add("(subquery)");
            case Expression.Exists _ -> add("exists (subquery)");
            case Expression.ScalarSubquery _ -> add("(subquery)");
            case Expression.Parenthesized outer ->
                add("(").add(withoutParentheses(outer)).add(")");
        };
    }

    private Labels add(String words) {
        text.append(words);
        return this;
    }

    private Labels call(Expression.Call call) {
        add(String.join(".", call.path()))
                .add(call.distinct() ? "(distinct " : "(")
                .add(call.star() ? "*" : "");
        return list(call.arguments(), ", ").add(")");
    }

    private Labels cases(Expression.Case cases) {
        add("case");
        cases.subject().ifPresent(subject -> add(" ").add(subject));
        cases.whens()
                .forEach(when ->
                        add(" when ").add(when.condition()).add(" then ").add(when.result()));
        cases.otherwise().ifPresent(otherwise -> add(" else ").add(otherwise));
        return add(" end");
    }

    private Labels unary(Expression.Unary unary) {
        return switch (unary.operator()) {
            case PLUS -> add("1 * ").add(unary.operand());
            case MINUS -> add("-1 * ").add(unary.operand());
            case BIT_NOT -> add("~").add(unary.operand());
            case NOT -> add("not ").add(unary.operand());
            case FACTORIAL -> add(unary.operand()).add("!");
        };
    }

    private Labels infix(boolean negated, String operator) {
        return add(negated ? " not " : " ").add(operator).add(" ");
    }

    private Labels list(List<Expression> expressions, String separator) {
        for (int i = 0; i < expressions.size(); i++) {
            add(i == 0 ? "" : separator).add(expressions.get(i));
        }
        return this;
    }
}

package io.nyala.sql;

import static io.nyala.sql.Tokens.position;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.sql.grammar.ImpalaLexer;
import io.nyala.sql.grammar.ImpalaParser.ArgumentsContext;
import io.nyala.sql.grammar.ImpalaParser.BetweenContext;
import io.nyala.sql.grammar.ImpalaParser.BinaryContext;
import io.nyala.sql.grammar.ImpalaParser.CallContext;
import io.nyala.sql.grammar.ImpalaParser.CaseContext;
import io.nyala.sql.grammar.ImpalaParser.CastContext;
import io.nyala.sql.grammar.ImpalaParser.ColumnContext;
import io.nyala.sql.grammar.ImpalaParser.ComparatorContext;
import io.nyala.sql.grammar.ImpalaParser.ComparisonContext;
import io.nyala.sql.grammar.ImpalaParser.ConjunctionContext;
import io.nyala.sql.grammar.ImpalaParser.ExistsContext;
import io.nyala.sql.grammar.ImpalaParser.ExpressionContext;
import io.nyala.sql.grammar.ImpalaParser.FactorialContext;
import io.nyala.sql.grammar.ImpalaParser.FieldPathContext;
import io.nyala.sql.grammar.ImpalaParser.IdentifierContext;
import io.nyala.sql.grammar.ImpalaParser.InContext;
import io.nyala.sql.grammar.ImpalaParser.IntervalContext;
import io.nyala.sql.grammar.ImpalaParser.IsContext;
import io.nyala.sql.grammar.ImpalaParser.LikeContext;
import io.nyala.sql.grammar.ImpalaParser.LiteralContext;
import io.nyala.sql.grammar.ImpalaParser.NotContext;
import io.nyala.sql.grammar.ImpalaParser.OperandContext;
import io.nyala.sql.grammar.ImpalaParser.ParenthesizedContext;
import io.nyala.sql.grammar.ImpalaParser.PrimaryContext;
import io.nyala.sql.grammar.ImpalaParser.PrimaryOperandContext;
import io.nyala.sql.grammar.ImpalaParser.SortItemContext;
import io.nyala.sql.grammar.ImpalaParser.SubqueryContext;
import io.nyala.sql.grammar.ImpalaParser.SubscriptContext;
import io.nyala.sql.grammar.ImpalaParser.TypedLiteralContext;
import io.nyala.sql.grammar.ImpalaParser.UnaryContext;
import io.nyala.sql.grammar.ImpalaParser.WhenContext;
import io.nyala.sql.tree.Expression;
import io.nyala.sql.tree.Expression.BinaryOperator;
import io.nyala.sql.tree.Expression.ComparisonOperator;
import io.nyala.sql.tree.Expression.Connective;
import io.nyala.sql.tree.Expression.LikeOperator;
import io.nyala.sql.tree.Expression.Truth;
import io.nyala.sql.tree.Expression.UnaryOperator;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Query;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the syntax tree of expressions. */
final class ExpressionBuilder {
    /** Enough to spell any DOUBLE exactly. Reading a number takes time that grows with the square of its length. */
    private static final int MAX_NUMBER_LENGTH = 2000;

    private final QueryBuilder queries;
    private final TypeBuilder types;
    private final Nesting nesting;

    ExpressionBuilder(QueryBuilder queries, Nesting nesting) {
        this.queries = queries;
        this.types = new TypeBuilder(nesting);
        this.nesting = nesting;
    }

    Optional<Expression> optional(@Nullable ExpressionContext context) {
        return Optional.ofNullable(context).map(this::expression);
    }

    List<Expression> all(List<ExpressionContext> contexts) {
        return contexts.stream().map(this::expression).toList();
    }

    Query.SortItem sortItem(SortItemContext context) {
        boolean descending = context.DESC() != null;
        boolean nullsFirst = context.NULLS() == null ? descending : context.FIRST() != null;
        return new Query.SortItem(expression(context.expression()), descending, nullsFirst);
    }

    /** In a chain that mixes OR and {@code ||}, the bars bind tighter. Between booleans that makes no difference. */
    Expression expression(ExpressionContext context) {
        if (context.operators.isEmpty()) {
            return conjunction(context.conjunction(0));
        }
        List<ConjunctionContext> operands = context.conjunction();
        List<Expression> alternatives = new ArrayList<>();
        List<Expression> run = new ArrayList<>();
        for (int index = 0; index < operands.size(); index++) {
            run.add(conjunction(operands.get(index)));
            if (index == context.operators.size()
                    || context.operators.get(index).getType() == ImpalaLexer.OR) {
                alternatives.add(chain(Connective.BARS, run));
                run.clear();
            }
        }
        return chain(Connective.OR, alternatives);
    }

    private Expression conjunction(ConjunctionContext context) {
        if (context.getChildCount() == 1) {
            return operand(context.operand(0));
        }
        return chain(
                Connective.AND, context.operand().stream().map(this::operand).toList());
    }

    private static Expression chain(Connective connective, List<Expression> operands) {
        Expression first = operands.getFirst();
        return operands.size() == 1 ? first : new Expression.Chain(connective, List.copyOf(operands), first.position());
    }

    Expression operand(OperandContext context) {
        return nesting.descend(1, context.start, () -> switch (context) {
            case PrimaryOperandContext primary ->
                fields(primary(primary.primary()), primary.primary().getRuleContext(FieldPathContext.class, 0));
            case SubscriptContext subscript ->
                fields(
                        new Expression.Subscript(
                                operand(subscript.operand()),
                                expression(subscript.expression()),
                                position(subscript.expression().start)),
                        subscript.fieldPath());
            case FactorialContext factorial ->
                new Expression.Unary(UnaryOperator.FACTORIAL, operand(factorial.operand()), position(factorial.stop));
            case NotContext not -> new Expression.Unary(UnaryOperator.NOT, operand(not.operand()), position(not.start));
            case UnaryContext unary -> unary(unary);
            case BinaryContext binary ->
                new Expression.Binary(
                        binaryOperator(binary.operator),
                        operand(binary.operand(0)),
                        operand(binary.operand(1)),
                        position(binary.operator));
            default -> predicate(context);
        });
    }

    private Expression fields(Expression struct, @Nullable FieldPathContext context) {
        if (context == null) {
            return struct;
        }
        return nesting.descend(context.identifier().size(), context.start, () -> {
            Expression value = struct;
            for (IdentifierContext name : context.identifier()) {
                value = new Expression.Field(value, Tokens.identifier(name), position(name.start));
            }
            return value;
        });
    }

    private Expression predicate(OperandContext context) {
        Expression left = operand(context.getRuleContext(OperandContext.class, 0));
        return switch (context) {
            case ComparisonContext comparison ->
                new Expression.Comparison(
                        comparisonOperator(comparison.comparator()),
                        left,
                        operand(comparison.operand(1)),
                        position(comparison.comparator().start));
            case LikeContext like ->
                new Expression.Like(
                        Tokens.keyword(LikeOperator.class, like.operator),
                        like.NOT() != null,
                        left,
                        operand(like.operand(1)),
                        position(like.operator));
            case IsContext is ->
                new Expression.Is(
                        left,
                        is.NOT() != null,
                        Tokens.keyword(Truth.class, is.test),
                        position(is.IS().getSymbol()));
            case InContext in -> in(left, in);
            case BetweenContext between -> between(left, between);
            default -> throw Tokens.unhandled(context);
        };
    }

    private Expression in(Expression left, InContext context) {
        Position position = position(context.IN().getSymbol());
        boolean negated = context.NOT() != null;
        return context.query() != null
                ? new Expression.InSubquery(left, negated, queries.query(context.query()), position)
                : new Expression.InList(left, negated, all(context.expression()), position);
    }

    private Expression between(Expression left, BetweenContext context) {
        Position position = position(context.BETWEEN().getSymbol());
        return new Expression.Between(
                left, context.NOT() != null, operand(context.operand(1)), operand(context.operand(2)), position);
    }

    private Expression unary(UnaryContext context) {
        Expression operand = operand(context.operand());
        Position position = position(context.operator);
        return switch (context.operator.getType()) {
            case ImpalaLexer.DASH ->
                operand instanceof Expression.NumberLiteral number
                        ? new Expression.NumberLiteral(number.value().negate(), position)
                        : new Expression.Unary(UnaryOperator.MINUS, operand, position);
            case ImpalaLexer.PLUS ->
                operand instanceof Expression.NumberLiteral
                        ? operand
                        : new Expression.Unary(UnaryOperator.PLUS, operand, position);
            default -> new Expression.Unary(UnaryOperator.BIT_NOT, operand, position);
        };
    }

    private Expression primary(PrimaryContext context) {
        Position position = position(context.start);
        return switch (context) {
            case ColumnContext column -> new Expression.Column(Tokens.path(column.qualifiedName()), position);
            case LiteralContext literal -> literal(literal.value);
            case TypedLiteralContext literal ->
                new Expression.TypedLiteral(
                        literal.DATE() != null ? SqlType.DATE : SqlType.TIMESTAMP,
                        Tokens.string(literal.stop),
                        position);
            case IntervalContext interval ->
                new Expression.Interval(operand(interval.operand()), Tokens.identifier(interval.unit), position);
            case CallContext call -> new AnalyticsBuilder(this, nesting).over(call(call), call);
            case CaseContext cases ->
                new Expression.Case(
                        optional(cases.subject),
                        cases.when().stream().map(this::when).toList(),
                        optional(cases.otherwise),
                        position);
            case CastContext cast ->
                new Expression.Cast(
                        expression(cast.expression()),
                        types.type(cast.type()),
                        Optional.ofNullable(cast.format)
                                .map(format ->
                                        new Expression.StringLiteral(Tokens.source(format), Tokens.position(format))),
                        position);
            case ExistsContext exists -> new Expression.Exists(queries.query(exists.query()), position);
            case SubqueryContext subquery -> new Expression.ScalarSubquery(queries.query(subquery.query()), position);
            case ParenthesizedContext inner -> new Expression.Parenthesized(expression(inner.expression()), position);
            default -> throw Tokens.unhandled(context);
        };
    }

    private Expression.When when(WhenContext context) {
        return new Expression.When(expression(context.condition), expression(context.result));
    }

    private Expression call(CallContext context) {
        List<String> path = context.qualifiedName() == null
                ? List.of(Tokens.identifier(context.start).name())
                : Tokens.path(context.qualifiedName());
        ArgumentsContext list = context.arguments();
        Expression.Call call = new Expression.Call(
                path, list.DISTINCT() != null, list.STAR() != null, all(list.expression()), position(context.start));
        return list.FROM() == null ? call : callWithFrom(call, list);
    }

    private static Expression callWithFrom(Expression.Call call, ArgumentsContext list) {
        List<Expression> arguments = call.arguments();
        Token from = list.FROM().getSymbol();
        if (call.name().equals("trim") || call.name().equals("utf8_trim")) {
            return trim(call, list);
        }
        if (list.side != null) {
            throw Tokens.syntaxError(list.side, "only TRIM takes LEADING, TRAILING or BOTH");
        }
        return switch (call.name()) {
            case "substring", "substr" -> call;
            case "extract" -> {
                if (!call.distinct()
                        && arguments.size() == 2
                        && arguments.getFirst() instanceof Expression.Column(List<String> field, Position position)) {
                    Identifier name = new Identifier(String.join(".", field), position);
                    yield new Expression.Extract(name, arguments.getLast(), call.position());
                }
                throw Tokens.syntaxError(from, "expected one field and one value, as in EXTRACT(YEAR FROM x)");
            }
            default -> throw Tokens.syntaxError(from, "found FROM, but expected ',' or ')'");
        };
    }

    /** {@code TRIM(LEADING 'x' FROM s)} is {@code ltrim(s, 'x')}, and so on. */
    private static Expression trim(Expression.Call call, ArgumentsContext list) {
        if (list.FOR() != null) {
            throw Tokens.syntaxError(list.FOR().getSymbol(), "found FOR, but expected ')'");
        }
        String function = list.LEADING() != null ? "ltrim" : list.TRAILING() != null ? "rtrim" : "btrim";
        List<String> path = new ArrayList<>(call.path());
        path.set(path.size() - 1, call.name().replace("trim", function));
        return new Expression.Call(
                List.copyOf(path), call.distinct(), false, call.arguments().reversed(), call.position());
    }

    private static Expression literal(Token token) {
        Position position = position(token);
        return switch (token.getType()) {
            case ImpalaLexer.NUMBER -> new Expression.NumberLiteral(number(token), position);
            case ImpalaLexer.STRING -> new Expression.StringLiteral(Tokens.source(token), position);
            case ImpalaLexer.NULL -> new Expression.NullLiteral(position);
            default -> new Expression.BooleanLiteral(token.getType() == ImpalaLexer.TRUE, position);
        };
    }

    private static BigDecimal number(Token token) {
        String text = token.getText();
        if (text.length() > MAX_NUMBER_LENGTH) {
            throw Tokens.syntaxError(token, "a number cannot be longer than " + MAX_NUMBER_LENGTH + " characters");
        }
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException _) {
            throw Tokens.syntaxError(token, "the exponent of " + text + " is out of range");
        }
    }

    private static BinaryOperator binaryOperator(Token token) {
        return switch (token.getType()) {
            case ImpalaLexer.PLUS -> BinaryOperator.ADD;
            case ImpalaLexer.DASH -> BinaryOperator.SUBTRACT;
            case ImpalaLexer.STAR -> BinaryOperator.MULTIPLY;
            case ImpalaLexer.SLASH -> BinaryOperator.DIVIDE;
            case ImpalaLexer.PERCENT -> BinaryOperator.MODULO;
            case ImpalaLexer.DIV -> BinaryOperator.INTEGER_DIVIDE;
            case ImpalaLexer.AMPERSAND -> BinaryOperator.BIT_AND;
            case ImpalaLexer.BAR -> BinaryOperator.BIT_OR;
            case ImpalaLexer.CARET -> BinaryOperator.BIT_XOR;
            default -> throw Tokens.unhandled(token);
        };
    }

    private static ComparisonOperator comparisonOperator(ComparatorContext context) {
        return switch (context.start.getType()) {
            case ImpalaLexer.EQUAL -> ComparisonOperator.EQUAL;
            case ImpalaLexer.NOT_EQUAL -> ComparisonOperator.NOT_EQUAL;
            case ImpalaLexer.LESS -> ComparisonOperator.LESS;
            case ImpalaLexer.LESS_OR_EQUAL -> ComparisonOperator.LESS_OR_EQUAL;
            case ImpalaLexer.GREATER -> ComparisonOperator.GREATER;
            case ImpalaLexer.GREATER_OR_EQUAL -> ComparisonOperator.GREATER_OR_EQUAL;
            case ImpalaLexer.NULL_SAFE_EQUAL -> ComparisonOperator.NOT_DISTINCT;
            case ImpalaLexer.IS ->
                context.NOT() == null ? ComparisonOperator.DISTINCT : ComparisonOperator.NOT_DISTINCT;
            default -> throw Tokens.unhandled(context);
        };
    }
}

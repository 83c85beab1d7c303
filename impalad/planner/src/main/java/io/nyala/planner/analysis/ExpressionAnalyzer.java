package io.nyala.planner.analysis;

import io.nyala.functions.Operators;
import io.nyala.functions.call.Settings;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Expr;
import io.nyala.planner.expression.Literal;
import io.nyala.sql.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Resolves and types the expressions of one clause. The larger families of expressions have classes of their own. */
final class ExpressionAnalyzer {
    private final Block block;
    private final Function<Expression.Call, Expr> aggregates;
    private final Function<Expression.Over, Expr> analytics;
    private final Function<Expression, Optional<Expr>> aliases;

    /** {@code aggregates} gives the result of a call to an aggregate function, or refuses it. */
    ExpressionAnalyzer(Block block, Function<Expression.Call, Expr> aggregates) {
        this(block, aggregates, ExpressionAnalyzer::misplaced, _ -> Optional.empty());
    }

    private ExpressionAnalyzer(
            Block block,
            Function<Expression.Call, Expr> aggregates,
            Function<Expression.Over, Expr> analytics,
            Function<Expression, Optional<Expr>> aliases) {
        this.block = block;
        this.aggregates = aggregates;
        this.analytics = analytics;
        this.aliases = aliases;
    }

    /** An analyzer for a clause that may have analytic functions, whose results come from the argument. */
    ExpressionAnalyzer withAnalytics(Function<Expression.Over, Expr> results) {
        return new ExpressionAnalyzer(block, aggregates, results, aliases);
    }

    /** An analyzer in which the names that the argument knows hide those of columns. */
    ExpressionAnalyzer withAliases(Function<Expression, Optional<Expr>> items) {
        return new ExpressionAnalyzer(block, aggregates, analytics, items);
    }

    private static Expr misplaced(Expression.Over over) {
        throw Errors.invalid(
                over.position(),
                "an analytic function can stand only in the select list, QUALIFY and the ORDER BY of a SELECT, and"
                        + " not inside an aggregate or another analytic function");
    }

    Block block() {
        return block;
    }

    Settings settings() {
        return block.environment().analysis().settings();
    }

    Budget budget() {
        return block.environment().budget();
    }

    Expr aggregate(Expression.Call call) {
        return OuterAggregate.find(call, block).orElseGet(() -> aggregates.apply(call));
    }

    List<Expr> analyze(List<Expression> expressions) {
        return expressions.stream().map(this::analyze).toList();
    }

    /** An operand that the caller will write several times, and that must still be evaluated once. */
    Expr repeatable(Expr operand, Position position) {
        return block.subqueries()
                .repeatable(operand, position, block.environment().columns());
    }

    /** An expression that {@code user} needs to be a BOOLEAN. */
    Expr condition(Expression expression, String user) {
        return Casts.toBoolean(analyze(expression), user, expression.position());
    }

    Expr analyze(Expression expression) {
        return budget().descend(expression.position(), () -> translate(expression, expression.position()));
    }

    private Expr translate(Expression expression, Position position) {
        return switch (expression) {
            case Expression.Column column ->
                aliases.apply(column).orElseGet(() -> block.scope().resolve(column.path(), position));
            case Expression.NullLiteral _ -> Literal.nullOf(SqlType.NULL);
            case Expression.BooleanLiteral literal -> Literal.of(literal.value());
            case Expression.NumberLiteral literal -> Literals.number(literal);
            case Expression.StringLiteral literal -> Literals.string(literal);
            case Expression.TypedLiteral literal -> Literals.typed(literal);
            case Expression.Parenthesized parenthesized -> analyze(parenthesized.inner());
            case Expression.Cast cast -> TimeConversions.cast(cast, this);
            case Expression.Unary unary -> unary(unary);
            case Expression.Binary binary -> Intervals.arithmetic(binary, this).orElseGet(() -> binary(binary));
            case Expression.Interval _ ->
                throw Errors.invalid(
                        position, "an INTERVAL can only be added to or subtracted from a DATE or TIMESTAMP");
            case Expression.Extract extract -> FunctionAnalyzer.extract(extract, this);
            case Expression.Call call -> FunctionAnalyzer.analyze(call, this);
            case Expression.Over over -> analytics.apply(over);
            case Expression.Subscript subscript ->
                NestedFunctions.subscript(analyze(subscript.collection()), analyze(subscript.index()), position);
            case Expression.Field field -> NestedFunctions.field(analyze(field.struct()), field.name());
            case Expression.Case cases -> Conditionals.caseExpression(cases, this);
            case Expression.Comparison comparison -> Predicates.comparison(comparison, this);
            case Expression.Chain chain -> Predicates.chain(chain, this);
            case Expression.Like like -> Predicates.like(like, this);
            case Expression.Is is -> Predicates.is(is, this);
            case Expression.Between between -> Predicates.between(between, this);
            case Expression.InList in -> Predicates.inList(in, this);
            case Expression.InSubquery in -> Predicates.inSubquery(in, this);
            case Expression.Exists exists -> new SubqueryAnalyzer(exists.query(), position, this).exists();
            case Expression.ScalarSubquery scalar -> new SubqueryAnalyzer(scalar.query(), position, this).scalar();
        };
    }

    private Expr unary(Expression.Unary unary) {
        Expr operand = analyze(unary.operand());
        Position position = unary.position();
        return switch (unary.operator()) {
            case NOT -> Predicates.not(Casts.toBoolean(operand, "NOT", position));
            case MINUS -> Calls.operator("-", Operators.NEGATE, position, operand);
            case BIT_NOT -> Calls.operator("~", Operators.BIT_NOT, position, operand);
            case FACTORIAL -> Calls.operator("!", Operators.FACTORIAL, position, operand);
            case PLUS -> Casts.requireNumber(operand, "+", position);
        };
    }

    private Expr binary(Expression.Binary binary) {
        String function = switch (binary.operator()) {
            case ADD -> Operators.ADD;
            case SUBTRACT -> Operators.SUBTRACT;
            case MULTIPLY -> Operators.MULTIPLY;
            case DIVIDE -> Operators.DIVIDE;
            case MODULO -> Operators.MOD;
            case INTEGER_DIVIDE -> Operators.INT_DIVIDE;
            case BIT_AND -> Operators.BIT_AND;
            case BIT_OR -> Operators.BIT_OR;
            case BIT_XOR -> Operators.BIT_XOR;
        };
        return Calls.operator(
                binary.operator().symbol(),
                function,
                binary.position(),
                analyze(binary.left()),
                analyze(binary.right()));
    }
}

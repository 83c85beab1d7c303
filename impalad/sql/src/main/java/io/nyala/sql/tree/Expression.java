package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** An expression as it was written. The position of one with an infix operator is the operator's. */
public sealed interface Expression {
    Position position();

    record NullLiteral(Position position) implements Expression {}

    record BooleanLiteral(boolean value, Position position) implements Expression {}

    /** A number, with the sign before it: {@code -128} is one literal, and so a TINYINT. */
    record NumberLiteral(BigDecimal value, Position position) implements Expression {}

    /** A string; {@code source} is the text between the quotes, with its escapes. */
    record StringLiteral(String source, Position position) implements Expression {}

    /** {@code DATE '…'} or {@code TIMESTAMP '…'}. */
    record TypedLiteral(SqlType type, String text, Position position) implements Expression {}

    record Interval(Expression amount, Identifier unit, Position position) implements Expression {}

    /** A column's name, after those of its database and table if they are given. */
    record Column(List<String> path, Position position) implements Expression {}

    /** A function call. {@code star} marks {@code count(*)}. */
    record Call(List<String> path, boolean distinct, boolean star, List<Expression> arguments, Position position)
            implements Expression {
        public String name() {
            return path.getLast();
        }
    }

    /** A call with an OVER clause. */
    record Over(Call call, boolean ignoreNulls, WindowSpec window, Position position) implements Expression {}

    /** {@code array[index]} or {@code map[key]}. */
    record Subscript(Expression collection, Expression index, Position position) implements Expression {}

    /** A field of a struct that is no plain name, as in {@code a[0].x}. */
    record Field(Expression struct, Identifier name, Position position) implements Expression {}

    record Extract(Identifier field, Expression source, Position position) implements Expression {}

    record Cast(Expression operand, SqlType type, Optional<StringLiteral> format, Position position)
            implements Expression {}

    record Case(Optional<Expression> subject, List<When> whens, Optional<Expression> otherwise, Position position)
            implements Expression {}

    record When(Expression condition, Expression result) {}

    record Unary(UnaryOperator operator, Expression operand, Position position) implements Expression {}

    record Binary(BinaryOperator operator, Expression left, Expression right, Position position)
            implements Expression {}

    record Comparison(ComparisonOperator operator, Expression left, Expression right, Position position)
            implements Expression {}

    /** A whole chain of one connective, with two operands or more. */
    record Chain(Connective connective, List<Expression> operands, Position position) implements Expression {}

    record Like(LikeOperator operator, boolean negated, Expression operand, Expression pattern, Position position)
            implements Expression {}

    record Is(Expression operand, boolean negated, Truth test, Position position) implements Expression {}

    record Between(Expression operand, boolean negated, Expression low, Expression high, Position position)
            implements Expression {}

    record InList(Expression operand, boolean negated, List<Expression> items, Position position)
            implements Expression {}

    record InSubquery(Expression operand, boolean negated, Query query, Position position) implements Expression {}

    record Exists(Query query, Position position) implements Expression {}

    record ScalarSubquery(Query query, Position position) implements Expression {}

    /** Kept in the tree because a result's label shows the parentheses. */
    record Parenthesized(Expression inner, Position position) implements Expression {}

    enum UnaryOperator {
        PLUS,
        MINUS,
        BIT_NOT,
        NOT,
        FACTORIAL
    }

    enum BinaryOperator {
        ADD("+"),
        SUBTRACT("-"),
        MULTIPLY("*"),
        DIVIDE("/"),
        MODULO("%"),
        INTEGER_DIVIDE("DIV"),
        BIT_AND("&"),
        BIT_OR("|"),
        BIT_XOR("^");

        private final String symbol;

        BinaryOperator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    enum ComparisonOperator {
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        LESS_OR_EQUAL("<="),
        GREATER(">"),
        GREATER_OR_EQUAL(">="),
        DISTINCT("IS DISTINCT FROM"),
        NOT_DISTINCT("IS NOT DISTINCT FROM");

        private final String symbol;

        ComparisonOperator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }
    }

    enum Connective {
        AND,
        OR,
        /** {@code ||}, which is OR between booleans and concatenation between strings. */
        BARS
    }

    enum LikeOperator {
        LIKE,
        ILIKE,
        RLIKE,
        REGEXP,
        IREGEXP
    }

    enum Truth {
        NULL,
        UNKNOWN,
        TRUE,
        FALSE
    }
}

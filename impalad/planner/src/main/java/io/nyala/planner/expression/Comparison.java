package io.nyala.planner.expression;

import io.nyala.functions.Operators;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A view of a {@link Call} that compares two values of one type. */
public record Comparison(Operator operator, Expr left, Expr right) {
    /** How two values are compared. */
    public enum Operator {
        EQUAL(Operators.EQ, "="),
        NOT_EQUAL(Operators.NE, "!="),
        LESS(Operators.LT, "<"),
        LESS_OR_EQUAL(Operators.LE, "<="),
        GREATER(Operators.GT, ">"),
        GREATER_OR_EQUAL(Operators.GE, ">="),
        NOT_DISTINCT(Operators.NOT_DISTINCT, "<=>");

        private static final Map<String, Operator> BY_FUNCTION =
                Arrays.stream(values()).collect(Collectors.toMap(operator -> operator.function, operator -> operator));

        private final String function;
        private final String symbol;

        Operator(String function, String symbol) {
            this.function = function;
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        public boolean isUpperBound() {
            return this == LESS || this == LESS_OR_EQUAL;
        }

        public boolean isLowerBound() {
            return this == GREATER || this == GREATER_OR_EQUAL;
        }

        private Operator mirror() {
            return switch (this) {
                case LESS -> GREATER;
                case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
                case GREATER -> LESS;
                case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
                case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
            };
        }

        private Optional<Operator> opposite() {
            return switch (this) {
                case EQUAL -> Optional.of(NOT_EQUAL);
                case NOT_EQUAL -> Optional.of(EQUAL);
                case LESS -> Optional.of(GREATER_OR_EQUAL);
                case LESS_OR_EQUAL -> Optional.of(GREATER);
                case GREATER -> Optional.of(LESS_OR_EQUAL);
                case GREATER_OR_EQUAL -> Optional.of(LESS);
                case NOT_DISTINCT -> Optional.empty();
            };
        }
    }

    public static Optional<Comparison> match(Expr expression) {
        if (expression instanceof Call(String function, List<Expr> arguments, SqlType _)
                && arguments.size() == 2
                && arguments.getFirst().type().equals(arguments.getLast().type())) {
            return Optional.ofNullable(Operator.BY_FUNCTION.get(function))
                    .map(operator -> new Comparison(operator, arguments.getFirst(), arguments.getLast()));
        }
        return Optional.empty();
    }

    public static Expr equal(Expr left, Expr right) {
        return new Comparison(Operator.EQUAL, left, right).toExpr();
    }

    public static Expr notDistinct(Expr left, Expr right) {
        return new Comparison(Operator.NOT_DISTINCT, left, right).toExpr();
    }

    /** The same test with its operands exchanged. */
    public Comparison mirrored() {
        return new Comparison(operator.mirror(), /* left= */ right, /* right= */ left);
    }

    /** The comparison that is this one's NOT. Floating-point values have none, since NaN fails both. */
    public Optional<Comparison> negated() {
        return left.type().isFloatingPoint()
                ? Optional.empty()
                : operator.opposite().map(opposite -> new Comparison(opposite, left, right));
    }

    public Expr toExpr() {
        return new Call(operator.function, List.of(left, right), SqlType.BOOLEAN);
    }
}

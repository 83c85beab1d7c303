package io.nyala.planner.expression;

import static java.util.stream.Collectors.joining;

import io.nyala.functions.Operators;
import io.nyala.functions.ValueText;
import io.nyala.metadata.type.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes expressions much as SQL does, for people to read. */
public final class ExprText {
    private static final int MAX_LISTED_ITEMS = 20;
    private static final int MAX_NAME_LENGTH = 80;
    private static final Map<String, String> INFIX = Map.of(
            Operators.ADD, "+",
            Operators.SUBTRACT, "-",
            Operators.MULTIPLY, "*",
            Operators.DIVIDE, "/",
            Operators.INT_DIVIDE, "DIV",
            Operators.MOD, "%",
            Operators.LIKE, "LIKE",
            Operators.ILIKE, "ILIKE",
            Operators.REGEXP, "REGEXP");

    private ExprText() {}

    public static String of(Expr expression) {
        return switch (expression) {
            case Column column -> column.name();
            case Literal literal -> literal(literal);
            case Call call -> call(call);
            case UserCall call -> call.code().fullName() + "(" + list(call.arguments()) + ")";
            case And(List<Expr> terms) -> terms.stream().map(ExprText::term).collect(joining(" AND "));
            case Or(List<Expr> terms) -> terms.stream().map(ExprText::term).collect(joining(" OR "));
            case Case choice -> choice(choice);
            case InList(Expr value, List<Expr> items) -> operand(value) + " IN (" + abridged(items) + ")";
            case Coalesce(List<Expr> operands) -> "coalesce(" + list(operands) + ")";
            case IsNull(Expr operand) -> operand(operand) + " IS NULL";
            case GetField(Expr struct, Field field) -> operand(struct) + "." + field.name();
            case NestedCall call -> nested(call);
        };
    }

    public static String list(List<? extends Expr> expressions) {
        return expressions.stream().map(ExprText::of).collect(joining(", "));
    }

    /** A name of modest length for the column that holds an expression. */
    public static String nameOf(Expr expression) {
        String text = of(expression);
        return text.length() <= MAX_NAME_LENGTH ? text : text.substring(0, MAX_NAME_LENGTH) + "...";
    }

    private static String literal(Literal literal) {
        if (literal.isNull()) {
            return "NULL";
        }
        String text = ValueText.format(literal.type(), literal.value());
        return switch (literal.type().kind()) {
            case STRING, VARCHAR, CHAR, BINARY ->
                "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
            case DATE, TIMESTAMP -> literal.type() + " '" + text + "'";
            default -> text;
        };
    }

    private static String call(Call call) {
        List<Expr> arguments = call.arguments();
        return symbolOf(call)
                .map(symbol -> operand(arguments.getFirst()) + " " + symbol + " " + operand(arguments.getLast()))
                .or(() -> Calls.negatedOperand(call).map(negated -> "NOT " + term(negated)))
                .or(() -> Calls.castOperand(call).map(value -> "CAST(" + of(value) + " AS " + call.type() + ")"))
                .orElseGet(() -> call.function() + "(" + list(arguments) + ")");
    }

    private static String nested(NestedCall call) {
        List<Expr> arguments = call.arguments();
        return switch (call.kind()) {
            case ITEM, VALUE -> operand(arguments.getFirst()) + "[" + of(arguments.getLast()) + "]";
            case CAST -> "CAST(" + of(arguments.getFirst()) + " AS " + call.type() + ")";
            default -> call.kind().name().toLowerCase(Locale.ROOT) + "(" + abridged(arguments) + ")";
        };
    }

    private static Optional<String> symbolOf(Call call) {
        return Comparison.match(call)
                .map(comparison -> comparison.operator().symbol())
                .or(() -> Optional.ofNullable(call.arguments().size() == 2 ? INFIX.get(call.function()) : null));
    }

    private static String choice(Case choice) {
        return IntStream.range(0, choice.conditions().size())
                .mapToObj(i -> "WHEN " + of(choice.conditions().get(i)) + " THEN "
                        + of(choice.results().get(i)))
                .collect(joining(" ", "CASE ", " ELSE " + of(choice.otherwise()) + " END"));
    }

    private static String abridged(List<Expr> items) {
        return items.size() <= MAX_LISTED_ITEMS
                ? list(items)
                : list(items.subList(0, MAX_LISTED_ITEMS)) + " and " + (items.size() - MAX_LISTED_ITEMS) + " more";
    }

    private static String term(Expr expression) {
        return expression instanceof And || expression instanceof Or ? "(" + of(expression) + ")" : of(expression);
    }

    private static String operand(Expr expression) {
        return expression instanceof Call call && symbolOf(call).isPresent() ? "(" + of(call) + ")" : term(expression);
    }
}

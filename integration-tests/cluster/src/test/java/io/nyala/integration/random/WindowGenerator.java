package io.nyala.integration.random;

import static io.nyala.integration.random.QueryGenerator.COLUMNS;
import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * Makes the analytic calls of one select list. Those that tell tied rows apart share a window that is sorted by all
 * values of the list, so that the order of ties cannot show.
 */
final class WindowGenerator {
    private final Dice dice;
    private final List<String> values;
    private final String withoutTies;

    /** There is one value for each of {@link QueryGenerator#COLUMNS}. */
    WindowGenerator(Dice dice, List<String> values) {
        this.dice = dice;
        this.values = List.copyOf(values);
        withoutTies = partition() + order(values.size());
    }

    String call(Kind kind) {
        return switch (dice.below(kind == Kind.NUMBER ? 9 : 6)) {
            case 0 -> over(aggregate(kind, dice.pick("", "distinct ")), partition() + order(dice.below(3)));
            case 1 -> over(aggregate(kind, ""), partition() + range());
            case 2, 3 -> over(aggregate(kind, ""), withoutTies + frame("rows"));
            case 4 ->
                over(
                        "%s(%s, %d%s)"
                                .formatted(
                                        dice.pick("lag", "lead"),
                                        value(kind),
                                        1 + dice.below(3),
                                        dice.pick("", ", " + dice.literal(kind))),
                        withoutTies);
            case 5 ->
                over(
                        dice.pick("first_value(%s%s)", "last_value(%s%s)", "nth_value(%s, 2%s)")
                                .formatted(value(kind), dice.pick("", " ignore nulls")),
                        withoutTies + frame("rows"));
            default -> ranking();
        };
    }

    String ranking() {
        return dice.oneIn(2)
                ? over("row_number()", withoutTies)
                : over(dice.pick("rank()", "dense_rank()"), partition() + order(1 + dice.below(2)));
    }

    private String aggregate(Kind kind, String quantifier) {
        List<String> functions = switch (kind) {
            case NUMBER -> List.of("min", "max", "sum", "count");
            case MONEY -> List.of("min", "max", "sum");
            case TEXT, DAY -> List.of("min", "max");
        };
        return dice.pick(functions) + "(" + quantifier + value(kind) + ")";
    }

    private String partition() {
        List<String> keys = dice.draw(dice.pick(0, 1, 1, 2), values);
        return keys.isEmpty() ? "" : "partition by " + String.join(", ", keys);
    }

    private String order(int keys) {
        return keys == 0
                ? ""
                : dice.draw(keys, values).stream()
                        .map(key -> key + dice.direction())
                        .collect(joining(", ", " order by ", ""));
    }

    private String range() {
        return " order by " + value(dice.pick(Kind.NUMBER, Kind.MONEY)) + dice.direction() + frame("range");
    }

    private String frame(String unit) {
        int start = dice.below(6) - 3;
        int end = start + dice.below(4);
        return " %s between %s and %s"
                .formatted(
                        unit,
                        dice.oneIn(4) ? "unbounded preceding" : bound(start),
                        dice.oneIn(4) ? "unbounded following" : bound(end));
    }

    private static String bound(int offset) {
        return offset == 0 ? "current row" : Math.abs(offset) + (offset < 0 ? " preceding" : " following");
    }

    private String value(Kind kind) {
        return values.get(dice.pick(COLUMNS.indexOf(kind), COLUMNS.lastIndexOf(kind)));
    }

    private static String over(String function, String window) {
        return function + " over (" + window + ")";
    }
}

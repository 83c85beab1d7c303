package io.nyala.catalogd.endpoint;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A partition column in a filter. Its type says how values compare, so 9 is less than 10 and equal to 09. */
record FilterKey(int position, String name, String type) {
    private static final Pattern NUMBER = Pattern.compile("(tiny|small|big)?int(eger)?|float|double|decimal.*");

    /**
     * Null if the literal is no value of this type. As in Hive, only a string column's NULL compares, by its name.
     *
     * @param holds takes the sign of a partition's value minus the literal
     */
    @Nullable
    Predicate<List<String>> compared(String literal, IntPredicate holds) {
        if (NUMBER.matcher(type).matches()) {
            return compared(literal, holds, BigDecimal::new);
        }
        return switch (type) {
            case "date" ->
                compared(literal, holds, text -> LocalDate.parse(text).atStartOfDay());
            case "timestamp" -> compared(literal, holds, FilterKey::timestamp);
            default -> compared(literal, holds, text -> text);
        };
    }

    private <T extends Comparable<? super T>> @Nullable Predicate<List<String>> compared(
            String literal, IntPredicate holds, Function<String, T> parser) {
        T bound = parsed(literal, parser);
        if (bound == null) {
            return null;
        }
        return values -> {
            T value = parsed(values.get(position), parser);
            return value != null && holds.test(value.compareTo(bound));
        };
    }

    private static <T> @Nullable T parsed(String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (NumberFormatException | DateTimeParseException _) {
            return null;
        }
    }

    private static LocalDateTime timestamp(String text) {
        return text.contains(":")
                ? LocalDateTime.parse(text.replace(' ', 'T'))
                : LocalDate.parse(text).atStartOfDay();
    }
}

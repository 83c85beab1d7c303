package io.nyala.functions.time;

import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.List;
import java.util.stream.Stream;

/** The English names of the months or of the days of the week, numbered from 1. */
enum Names {
    MONTHS(Month.values()),
    /** From Monday. */
    WEEKDAYS(DayOfWeek.values());

    static final int SHORT_LENGTH = 3;
    /** That of September and Wednesday. */
    static final int MAX_LENGTH = 9;

    enum Casing {
        UPPER,
        CAPITALIZED,
        LOWER
    }

    private static final int LOWER_CASE_BIT = 0x20;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<String> names;

    Names(Enum<?>[] constants) {
        names = Stream.of(constants).map(Enum::name).toList();
    }

    /** How many letters a name has, when it is cut to {@code limit}. */
    int length(int number, int limit) {
        return Math.min(names.get(number - 1).length(), limit);
    }

    void write(int number, int limit, Casing casing, TextBuilder out) {
        String name = names.get(number - 1);
        for (int i = 0; i < length(number, limit); i++) {
            boolean upper = casing == Casing.UPPER || (casing == Casing.CAPITALIZED && i == 0);
            out.append((char) (name.charAt(i) | (upper ? 0 : LOWER_CASE_BIT)));
        }
    }

    /** The number of the name, cut to {@code limit} letters, that stands at a place in any case; or -1. */
    int find(Text text, int position, int limit) {
        for (int number = 1; number <= names.size(); number++) {
            String name = names.get(number - 1);
            int length = length(number, limit);
            int same = 0;
            while (same < length
                    && position + same < text.length()
                    && (text.at(position + same) & ~LOWER_CASE_BIT) == name.charAt(same)) {
                same++;
            }
            if (same == length) {
                return number;
            }
        }
        return -1;
    }
}

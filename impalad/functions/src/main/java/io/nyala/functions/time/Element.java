package io.nyala.functions.time;

import io.nyala.functions.call.Text;

/** A piece of a pattern, in either pattern language. */
sealed interface Element {
    /** Stands for a field. */
    sealed interface OfField extends Element {
        Field field();
    }

    /** A year is cut to its last {@code width} digits, and a fraction of a second to its first. */
    record Digits(Field field, int width, boolean padded) implements OfField {}

    /** The name of a month or weekday, cut to {@code width} letters. */
    record Name(Field field, int width, Names.Casing casing, boolean padded) implements OfField {
        Names names() {
            return field == Field.MONTH ? Names.MONTHS : Names.WEEKDAYS;
        }
    }

    /** AM or PM. */
    record Meridiem(boolean dotted, boolean upperCase) implements OfField {
        @Override
        public Field field() {
            return Field.HALF_DAY;
        }
    }

    record Literal(Text text) implements Element {}

    /** Punctuation, for which an input may have any other. */
    record Separator(char symbol) implements Element {}

    /** The T or Z of ISO 8601, which an input may have in either case. */
    record Marker(char letter) implements Element {}

    /** A sign and hours, and perhaps minutes. It is only read. */
    record Offset(boolean hasColon, boolean hasMinutes) implements Element {}
}

package io.nyala.functions.time;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.List;
import java.util.stream.Stream;

/**
 * A compiled pattern of either language.
 *
 * @param exact whether an input must have the pattern's punctuation and padding
 */
record TimePattern(List<Element> elements, boolean exact) {
    private static final int NANO_DIGITS = 9;
    private static final int YEAR_DIGITS = 4;

    static NyalaException refusal(String pattern, String cause) {
        return new NyalaException(ErrorCode.INVALID_VALUE, "bad date and time pattern '" + pattern + "': " + cause);
    }

    static String sourceOf(Text pattern, int maxLength) {
        if (pattern.length() > maxLength) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "the pattern " + pattern.quoted() + " has more than " + maxLength + " bytes");
        }
        return pattern.toString();
    }

    List<Field> fields() {
        return elements.stream()
                .flatMap(element -> element instanceof Element.OfField part ? Stream.of(part.field()) : Stream.empty())
                .toList();
    }

    void write(long seconds, long nanos, TextBuilder out) {
        int day = (int) Math.floorDiv(seconds, Timestamp.SECONDS_PER_DAY);
        int second = Math.floorMod(seconds, Timestamp.SECONDS_PER_DAY);
        for (int i = 0; i < elements.size(); i++) {
            switch (elements.get(i)) {
                case Element.Digits digits -> write(digits, digits.field().of(day, second, (int) nanos), out);
                case Element.Name name -> write(name, name.field().of(day, second, 0), out);
                case Element.Meridiem meridiem ->
                    write(meridiem, meridiem.field().of(day, second, 0), out);
                case Element.Literal(Text text) -> out.append(text);
                case Element.Separator(char symbol) -> out.append(symbol);
                case Element.Marker(char letter) -> out.append(letter);
                case Element.Offset _ -> {}
            }
        }
    }

    private static void write(Element.Digits digits, int value, TextBuilder out) {
        int width = digits.width();
        if (digits.field() == Field.NANOSECOND) {
            int known = Math.min(width, NANO_DIGITS);
            out.appendDigits(value / Decimal.powerOfTen(NANO_DIGITS - known), known);
            out.repeat('0', width - known);
            return;
        }
        long shown = digits.field().isYear() && width < YEAR_DIGITS ? value % Decimal.powerOfTen(width) : value;
        int length = 1;
        while (shown >= Decimal.powerOfTen(length)) {
            length++;
        }
        out.appendDigits(shown, digits.padded() ? Math.max(width, length) : length);
    }

    private static void write(Element.Name name, int number, TextBuilder out) {
        name.names().write(number, name.width(), name.casing(), out);
        if (name.padded()) {
            out.repeat(' ', name.width() - name.names().length(number, name.width()));
        }
    }

    private static void write(Element.Meridiem meridiem, int halfDay, TextBuilder out) {
        String letters = meridiem.upperCase() ? "APM" : "apm";
        out.append(letters.charAt(halfDay));
        out.repeat('.', meridiem.dotted() ? 1 : 0);
        out.append(letters.charAt(2));
        out.repeat('.', meridiem.dotted() ? 1 : 0);
    }
}

package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.type.SqlType;
import java.util.List;

/** Reads texts by the {@link SqlPattern} that is a call's second argument. A zone's offset is checked and ignored. */
public final class SqlPatternReader {
    private static final int YEAR_DIGITS = 4;

    private final Compiled<TimePattern> patterns;
    private final Cursor cursor = new Cursor();
    private final FieldValues fields = new FieldValues();
    private boolean exact;
    private int today;

    public SqlPatternReader(CallSite site) {
        boolean ofDate = site.resultType().equals(SqlType.DATE);
        patterns = new Compiled<>(site, 1, "the pattern", source -> SqlPattern.forReading(source, ofDate));
    }

    /** Seconds since 1970, or {@link FieldValues#NO_TIME} if the text does not match. */
    long read(Text text, Text source, Timestamp now) {
        TimePattern pattern = patterns.of(source);
        List<Element> elements = pattern.elements();
        cursor.start(text);
        fields.clear();
        exact = pattern.exact();
        today = now.day();
        for (int i = 0; i < elements.size(); i++) {
            boolean matches = switch (elements.get(i)) {
                case Element.Digits digits -> fields.put(digits.field(), number(digits));
                case Element.Name name -> fields.put(name.field(), name(name));
                case Element.Meridiem meridiem -> fields.put(meridiem.field(), halfDay(meridiem));
                case Element.Literal(Text literal) -> cursor.skip(literal);
                case Element.Marker(char letter) ->
                    cursor.skip(Character.toUpperCase(letter)) || cursor.skip(Character.toLowerCase(letter));
                case Element.Separator(char symbol) when exact -> cursor.skip(symbol);
                case Element.Separator _ ->
                    (i > 0 && elements.get(i - 1) instanceof Element.Separator) || skipSeparators();
                case Element.Offset _ -> throw new IllegalArgumentException("an offset is of the other language");
            };
            if (!matches) {
                return FieldValues.NO_TIME;
            }
        }
        return cursor.atEnd() ? fields.seconds() : FieldValues.NO_TIME;
    }

    int nanos() {
        return fields.get(Field.NANOSECOND);
    }

    private boolean skipSeparators() {
        int start = cursor.position();
        while (SqlPattern.SEPARATORS.indexOf(cursor.peek(0)) >= 0) {
            cursor.move(1);
        }
        return cursor.position() > start;
    }

    private int number(Element.Digits digits) {
        boolean full = exact && digits.padded();
        if (digits.field() == Field.OFFSET_HOURS && !cursor.skip('+') && !cursor.skip('-') && full) {
            return -1;
        }
        int min = full ? digits.width() : 1;
        if (digits.field() == Field.NANOSECOND) {
            return cursor.fraction(min, digits.width());
        }
        int start = cursor.position();
        int value = cursor.number(min, digits.width());
        int length = cursor.position() - start;
        return digits.field().isYear() && value >= 0 && length < YEAR_DIGITS
                ? completeYear(digits.field(), value, length)
                : value;
    }

    /** Takes the missing digits from this year. */
    private int completeYear(Field field, int lastDigits, int length) {
        int thisYear = field.of(today, 0, 0);
        int unit = (int) Decimal.powerOfTen(length);
        int year = thisYear / unit * unit + lastDigits;
        return field == Field.ROUND_YEAR && length == 2 ? year + 100 * (thisYear % 100 / 50 - lastDigits / 50) : year;
    }

    private int name(Element.Name name) {
        int start = cursor.position();
        int number = cursor.name(name.names(), name.width());
        int padding = exact && name.padded() ? name.width() - (cursor.position() - start) : 0;
        return cursor.skipBlanks(padding) == padding ? number : -1;
    }

    private int halfDay(Element.Meridiem meridiem) {
        int halfDay = cursor.skipIgnoringCase("A") ? 0 : cursor.skipIgnoringCase("P") ? 1 : -1;
        boolean dotted = exact ? meridiem.dotted() : cursor.peek(0) == '.';
        return cursor.skipIgnoringCase(dotted ? ".M." : "M") ? halfDay : -1;
    }
}

package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import java.util.List;

/** Reads texts by the {@link JavaPattern} that is a call's second argument. What follows the pattern is ignored. */
public final class JavaPatternReader {
    /** A year of two digits lies in the hundred that began this long ago. */
    private static final int YEARS_BACK = 80;

    private final Compiled<TimePattern> patterns;
    private final Cursor cursor = new Cursor();
    private final FieldValues fields = new FieldValues();
    private boolean lacksCentury;
    private int offset;

    public JavaPatternReader(CallSite site) {
        patterns = new Compiled<>(site, 1, "the pattern", JavaPattern::forReading);
    }

    /** Seconds since 1970, or {@link FieldValues#NO_TIME} if the text or the pattern is bad. */
    long read(Text text, Text source, Timestamp now, Nulls nulls) {
        TimePattern pattern = patterns.orNull(source, nulls);
        if (pattern == null || !readFields(text, pattern.elements())) {
            return FieldValues.NO_TIME;
        }
        long seconds = lacksCentury ? secondsNear(now) : fields.seconds();
        return Timestamp.isInRange(seconds) ? seconds - offset : FieldValues.NO_TIME;
    }

    int nanos() {
        return fields.get(Field.NANOSECOND);
    }

    private boolean readFields(Text text, List<Element> elements) {
        cursor.start(text);
        fields.clear();
        lacksCentury = false;
        offset = 0;
        for (int i = 0; i < elements.size(); i++) {
            boolean matches = switch (elements.get(i)) {
                case Element.Digits digits -> fields.put(digits.field(), number(digits));
                case Element.Name name -> fields.put(name.field(), cursor.name(name.names(), name.width()));
                case Element.Literal(Text literal) -> cursor.skip(literal);
                case Element.Offset form -> readOffset(form);
                default -> throw new IllegalArgumentException(elements.get(i) + " is of the other language");
            };
            if (!matches) {
                return false;
            }
        }
        return true;
    }

    /** A single letter takes all the digits that there are. Blanks may pad a number as zeros do. */
    private int number(Element.Digits digits) {
        int start = cursor.position();
        int min = digits.width() - cursor.skipBlanks(digits.width() - 1);
        int max = digits.width() == 1 ? Integer.MAX_VALUE : min;
        int value = digits.field() == Field.NANOSECOND ? cursor.fraction(min, max) : cursor.number(min, max);
        if (digits.field() == Field.YEAR) {
            lacksCentury = cursor.position() - start <= 2;
        }
        return value;
    }

    private boolean readOffset(Element.Offset form) {
        int sign = cursor.skip('+') ? 1 : cursor.skip('-') ? -1 : 0;
        int hours = cursor.number(2, 2);
        boolean separated = !form.hasColon() || cursor.skip(':');
        int minutes = form.hasMinutes() ? cursor.number(2, 2) : 0;
        offset = sign * (3600 * hours + 60 * minutes);
        return sign != 0 && separated && Field.HOUR.allows(hours) && Field.MINUTE.allows(minutes);
    }

    private long secondsNear(Timestamp now) {
        int firstDay = Calendar.addMonths(now.day(), -12 * YEARS_BACK);
        int year = DateFields.year(firstDay) / 100 * 100 + fields.get(Field.YEAR);
        fields.put(Field.YEAR, year);
        // NO_TIME is early too: the next century may have the leap day that this one lacks.
        if (fields.seconds() < (long) firstDay * Timestamp.SECONDS_PER_DAY + now.secondOfDay() + offset) {
            fields.put(Field.YEAR, year + 100);
        }
        return fields.seconds();
    }
}

package io.nyala.functions.time;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.functions.call.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Compiles Impala's subset of the patterns of Java's SimpleDateFormat, such as {@code yyyy-MM-dd HH:mm}. */
final class JavaPattern {
    private static final Map<Character, Field> LETTERS = Map.of(
            'y', Field.YEAR,
            'M', Field.MONTH,
            'd', Field.DAY,
            'H', Field.HOUR,
            'm', Field.MINUTE,
            's', Field.SECOND,
            'S', Field.NANOSECOND);

    private static final int MAX_LENGTH = 1000;
    private static final Pattern OFFSET = Pattern.compile("[+-]hh(:?mm)?");

    private final String source;
    private final List<Element> elements = new ArrayList<>();
    private int position;
    private boolean hasTime;

    private JavaPattern(String source) {
        this.source = source;
    }

    static TimePattern forWriting(Text source) {
        return new JavaPattern(TimePattern.sourceOf(source, MAX_LENGTH)).compile();
    }

    static TimePattern forReading(Text source) {
        TimePattern pattern = forWriting(source);
        if (pattern.fields().stream().noneMatch(Field::isOfDate)) {
            throw TimePattern.refusal(source.toString(), "it has no part of a date");
        }
        return pattern;
    }

    private TimePattern compile() {
        while (position < source.length()) {
            elements.add(next());
        }
        TimePattern pattern = new TimePattern(List.copyOf(elements), true);
        if (pattern.fields().isEmpty()) {
            throw TimePattern.refusal(source, "it has no part of a date or time");
        }
        return pattern;
    }

    private Element next() {
        char first = source.charAt(position);
        Field field = LETTERS.get(first);
        if (field != null) {
            return field(field, first);
        }
        if (hasTime && OFFSET.matcher(source).region(position, source.length()).matches()) {
            position = source.length();
            return new Element.Offset(source.endsWith(":mm"), source.endsWith("mm"));
        }
        if (first < 0x80 && Character.isLetterOrDigit(first) && first != 'T' && first != 'Z') {
            throw TimePattern.refusal(source, "`" + first + "` is none of the letters y, M, d, H, m, s, S, T and Z");
        }
        String symbol = Character.toString(source.codePointAt(position));
        position += symbol.length();
        return new Element.Literal(new Text(symbol.getBytes(UTF_8)));
    }

    private Element field(Field field, char letter) {
        if (!elements.isEmpty() && elements.getLast() instanceof Element.Digits before && before.width() == 1) {
            throw TimePattern.refusal(source, "a single letter takes any number of digits, so a separator must follow");
        }
        int start = position;
        while (position < source.length() && source.charAt(position) == letter) {
            position++;
        }
        int width = position - start;
        hasTime |= !field.isOfDate();
        if (field != Field.MONTH || width < Names.SHORT_LENGTH) {
            return new Element.Digits(field, width, true);
        }
        if (width > Names.SHORT_LENGTH) {
            throw TimePattern.refusal(source, "a month is M, MM or MMM");
        }
        return new Element.Name(field, width, Names.Casing.CAPITALIZED, false);
    }
}

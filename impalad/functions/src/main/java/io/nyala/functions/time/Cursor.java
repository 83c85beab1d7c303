package io.nyala.functions.time;

import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Text;

/** A place in a text that is being read. What fails to read something gives -1 or false. */
final class Cursor {
    private static final int NANO_DIGITS = 9;

    private Text text = new Text(new byte[0]);
    private int position;

    void start(Text newText) {
        text = newText;
        position = 0;
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == text.length();
    }

    /** The byte at a distance from here, or -1 outside the text. */
    int peek(int distance) {
        int index = position + distance;
        return index >= 0 && index < text.length() ? Byte.toUnsignedInt(text.at(index)) : -1;
    }

    void move(int distance) {
        position += distance;
    }

    boolean atDigit() {
        return peek(0) >= '0' && peek(0) <= '9';
    }

    boolean skip(char expected) {
        boolean found = peek(0) == expected;
        position += found ? 1 : 0;
        return found;
    }

    boolean skip(Text expected) {
        for (int i = 0; i < expected.length(); i++) {
            if (peek(i) != Byte.toUnsignedInt(expected.at(i))) {
                return false;
            }
        }
        position += expected.length();
        return true;
    }

    boolean skipIgnoringCase(String upperCase) {
        for (int i = 0; i < upperCase.length(); i++) {
            if (Character.toUpperCase(peek(i)) != upperCase.charAt(i)) {
                return false;
            }
        }
        position += upperCase.length();
        return true;
    }

    /** Returns how many blanks it has skipped. */
    int skipBlanks(int limit) {
        int start = position;
        while (position - start < limit && peek(0) == ' ') {
            position++;
        }
        return position - start;
    }

    /** A number that is too large for an int comes out as the largest. */
    int number(int minDigits, int maxDigits) {
        int start = position;
        long value = 0;
        while (position - start < maxDigits && atDigit()) {
            value = Math.min(value * 10 + text.at(position++) - '0', Integer.MAX_VALUE);
        }
        return position - start < minDigits ? -1 : (int) value;
    }

    /** Digits after a point, as nanoseconds. Those after the ninth are dropped. */
    int fraction(int minDigits, int maxDigits) {
        int start = position;
        int leading = number(1, Math.min(maxDigits, NANO_DIGITS));
        int nanos = (int) (leading * Decimal.powerOfTen(NANO_DIGITS - (position - start)));
        number(0, maxDigits - (position - start));
        return position - start < minDigits ? -1 : nanos;
    }

    /** The number of a name that is cut to {@code limit} letters. */
    int name(Names names, int limit) {
        int number = names.find(text, position, limit);
        position += number < 0 ? 0 : names.length(number, limit);
        return number;
    }
}

package io.nyala.functions.regexp;

import io.nyala.functions.call.Text;

/** What anchors ask of a place between two characters, as bits. */
final class Place {
    static final int TEXT_START = 1;
    static final int TEXT_END = 2;
    static final int LINE_START = 4;
    static final int LINE_END = 8;
    static final int WORD_BOUNDARY = 16;
    static final int NO_WORD_BOUNDARY = 32;

    /** Stands for the character before the first and after the last. */
    static final int EDGE = -1;

    private Place() {}

    static int between(int before, int after) {
        int start = before == EDGE ? TEXT_START | LINE_START : before == '\n' ? LINE_START : 0;
        int end = after == EDGE ? TEXT_END | LINE_END : after == '\n' ? LINE_END : 0;
        return start | end | (isWord(before) == isWord(after) ? NO_WORD_BOUNDARY : WORD_BOUNDARY);
    }

    /** One byte on each side is enough, since newlines and the characters of words are ASCII. */
    static int of(Text text, int at) {
        return between(
                at == text.start() ? EDGE : Byte.toUnsignedInt(text.data()[at - 1]),
                at == text.end() ? EDGE : Byte.toUnsignedInt(text.data()[at]));
    }

    /** One character for all that no anchor tells from this one. */
    static int typical(int point) {
        return point == '\n' ? '\n' : isWord(point) ? 'a' : ' ';
    }

    private static boolean isWord(int point) {
        return point != EDGE && NamedClasses.WORD.contains(point);
    }
}

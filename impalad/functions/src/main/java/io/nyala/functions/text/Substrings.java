package io.nyala.functions.text;

import static io.nyala.functions.call.Setting.UTF8_MODE;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** The lengths and the parts of strings. Positions start at 1. */
public final class Substrings {
    private Substrings() {}

    @Scalar(
            name = {"length", "char_length", "character_length"},
            settings = UTF8_MODE,
            neverFails = true,
            doc = "The number of characters. length() leaves out the padding of a CHAR.",
            example = "length('abc') -> 3")
    public static int length(Text text, boolean utf8) {
        return utf8 ? utf8Length(text) : text.length();
    }

    @Scalar(name = "length", settings = UTF8_MODE, types = "CHAR, BOOLEAN -> INT", neverFails = true)
    public static int unpaddedLength(Text text, boolean utf8) {
        return length(Trimming.rtrim(text), utf8);
    }

    @Scalar(name = "length", types = "BINARY -> INT", neverFails = true)
    public static int binaryLength(Text bytes) {
        return bytes.length();
    }

    @Scalar(name = "bytes", neverFails = true, doc = "The number of bytes.", example = "bytes('Öl') -> 3")
    public static int bytes(Text text) {
        return text.length();
    }

    @Scalar(
            name = "utf8_length",
            neverFails = true,
            doc = "The number of UTF-8 characters.",
            example = "utf8_length('Öl') -> 2")
    public static int utf8Length(Text text) {
        return Utf8.count(text.data(), text.start(), text.end());
    }

    @Scalar(name = "ascii", neverFails = true, doc = "The first byte, or 0.", example = "ascii('Ab') -> 65")
    public static int ascii(Text text) {
        return text.length() == 0 ? 0 : Byte.toUnsignedInt(text.at(0));
    }

    @Scalar(
            name = {"substr", "substring"},
            settings = UTF8_MODE,
            neverFails = true,
            doc = "The part from a position on, up to a length. A negative position counts from the end.",
            example = "substr('nyala', -4, 3) -> yal")
    public static Text substr(Text text, long position, long length, boolean utf8) {
        if (utf8) {
            return utf8Substr(text, position, length);
        }
        long from = position < 0 ? text.length() + position : position - 1;
        if (from < 0 || from >= text.length() || length <= 0) {
            return text.slice(0, 0);
        }
        return text.slice((int) from, (int) (from + Math.min(length, text.length() - from)));
    }

    @Scalar(
            name = {"substr", "substring"},
            settings = UTF8_MODE,
            neverFails = true)
    public static Text substr(Text text, long position, boolean utf8) {
        return substr(text, position, Long.MAX_VALUE, utf8);
    }

    @Scalar(
            name = {"utf8_substr", "utf8_substring"},
            neverFails = true,
            doc = "substr(), counting UTF-8 characters.",
            example = "utf8_substr('Größe', 3, 2) -> öß")
    public static Text utf8Substr(Text text, long position, long length) {
        if (position == 0 || position < -text.length() || length <= 0) {
            return text.slice(0, 0);
        }
        int from = position > 0
                ? Utf8.skip(text.data(), text.start(), text.end(), position - 1)
                : Utf8.skipBack(text.data(), text.start(), text.end(), -position);
        return from < 0 ? text.slice(0, 0) : window(text, from, Utf8.skip(text.data(), from, text.end(), length));
    }

    @Scalar(
            name = {"utf8_substr", "utf8_substring"},
            neverFails = true)
    public static Text utf8Substr(Text text, long position) {
        return utf8Substr(text, position, Long.MAX_VALUE);
    }

    @Scalar(
            name = {"left", "strleft"},
            settings = UTF8_MODE,
            neverFails = true,
            doc = "The first characters.",
            example = "left('nyala', 2) -> ny")
    public static Text left(Text text, long length, boolean utf8) {
        return substr(text, 1, length, utf8);
    }

    @Scalar(
            name = {"right", "strright"},
            settings = UTF8_MODE,
            neverFails = true,
            doc = "The last characters.",
            example = "right('nyala', 2) -> la")
    public static Text right(Text text, long length, boolean utf8) {
        return substr(text, -Math.clamp(length, 0, length(text, utf8)), utf8);
    }

    @Scalar(
            name = "split_part",
            doc = "A field, by its delimiter and number. A negative number counts from the end.",
            example = "split_part('a::b::c', '::', -1) -> c")
    public static Text splitPart(Text text, Text delimiter, long field) {
        if (field == 0) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "split_part() has no field 0: the first is 1");
        }
        if (delimiter.length() == 0) {
            return text;
        }
        return field > 0 ? fieldFromStart(text, delimiter, field) : fieldFromEnd(text, delimiter, field);
    }

    private static Text fieldFromStart(Text text, Text delimiter, long field) {
        int from = text.start();
        for (long number = 1; ; number++) {
            int found = ByteSearch.find(text.data(), from, text.end(), delimiter);
            if (number == field) {
                return window(text, from, found < 0 ? text.end() : found);
            }
            if (found < 0) {
                return text.slice(0, 0);
            }
            from = found + delimiter.length();
        }
    }

    private static Text fieldFromEnd(Text text, Text delimiter, long field) {
        int to = text.end();
        for (long number = -1; ; number--) {
            int found = ByteSearch.findLast(text.data(), text.start(), to, delimiter);
            if (number == field) {
                return window(text, found < 0 ? text.start() : found + delimiter.length(), to);
            }
            if (found < 0) {
                return text.slice(0, 0);
            }
            to = found;
        }
    }

    /** Narrows a text to a range of its array. */
    static Text window(Text text, int from, int to) {
        text.load(from, to - from);
        return text;
    }
}

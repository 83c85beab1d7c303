package io.nyala.functions.scalar;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Texts;

/** Functions of strings. They count bytes, from 1, and change the case of ASCII letters only. */
public final class StringFunctions {
    private static final int CASE_BIT = 'a' - 'A';

    private StringFunctions() {}

    @Scalar(
            name = {"length", "char_length", "character_length"},
            neverFails = true,
            doc = "The number of bytes; for a CHAR, without its padding.",
            example = "length('abc') -> 3")
    public static int length(Text text) {
        return text.length();
    }

    @Scalar(name = "length", types = "CHAR -> INT", neverFails = true)
    public static int unpaddedLength(Text text) {
        return rtrim(text).length();
    }

    @Scalar(name = "length", types = "BINARY -> INT", neverFails = true)
    public static int binaryLength(Text bytes) {
        return bytes.length();
    }

    @Scalar(
            name = {"substr", "substring"},
            neverFails = true,
            doc = "The part from a position on, up to a length. A negative position counts from the end.",
            example = "substr('nyala', -4, 3) -> yal")
    public static Text substr(Text text, long position, long length) {
        long from = position < 0 ? text.length() + position : position - 1;
        if (from < 0 || from >= text.length() || length <= 0) {
            return text.slice(0, 0);
        }
        return text.slice((int) from, (int) (from + Math.min(length, text.length() - from)));
    }

    @Scalar(
            name = {"substr", "substring"},
            neverFails = true)
    public static Text substr(Text text, long position) {
        return substr(text, position, Long.MAX_VALUE);
    }

    @Scalar(
            name = {"left", "strleft"},
            neverFails = true,
            doc = "The first bytes.",
            example = "left('nyala', 2) -> ny")
    public static Text left(Text text, long length) {
        return text.slice(0, Math.clamp(length, 0, text.length()));
    }

    @Scalar(
            name = {"right", "strright"},
            neverFails = true,
            doc = "The last bytes.",
            example = "right('nyala', 2) -> la")
    public static Text right(Text text, long length) {
        return text.slice(text.length() - Math.clamp(length, 0, text.length()), text.length());
    }

    @Scalar(
            name = {"trim", "btrim"},
            neverFails = true,
            doc = "The string without blanks, or the given bytes, at its ends.",
            example = "btrim('xyaxy', 'yx') -> a")
    public static Text trim(Text text) {
        return ltrim(rtrim(text));
    }

    @Scalar(name = "btrim", neverFails = true)
    public static Text trim(Text text, Text unwanted) {
        return ltrim(rtrim(text, unwanted), unwanted);
    }

    @Scalar(
            name = "ltrim",
            neverFails = true,
            doc = "The string without blanks, or the given bytes, at its start.",
            example = "ltrim('  a') -> a")
    public static Text ltrim(Text text) {
        int from = 0;
        while (from < text.length() && text.at(from) == ' ') {
            from++;
        }
        return text.slice(from, text.length());
    }

    @Scalar(name = "ltrim", neverFails = true)
    public static Text ltrim(Text text, Text unwanted) {
        int from = 0;
        while (from < text.length() && contains(unwanted, text.at(from))) {
            from++;
        }
        return text.slice(from, text.length());
    }

    @Scalar(
            name = "rtrim",
            neverFails = true,
            doc = "The string without blanks, or the given bytes, at its end.",
            example = "rtrim('a  ') -> a")
    public static Text rtrim(Text text) {
        int to = text.length();
        while (to > 0 && text.at(to - 1) == ' ') {
            to--;
        }
        return text.slice(0, to);
    }

    @Scalar(name = "rtrim", neverFails = true)
    public static Text rtrim(Text text, Text unwanted) {
        int to = text.length();
        while (to > 0 && contains(unwanted, text.at(to - 1))) {
            to--;
        }
        return text.slice(0, to);
    }

    private static boolean contains(Text text, byte wanted) {
        for (int i = 0; i < text.length(); i++) {
            if (text.at(i) == wanted) {
                return true;
            }
        }
        return false;
    }

    @Scalar(
            name = "concat",
            doc = "The strings one after another; NULL if any is.",
            example = "concat('ny', 'al', 'a') -> nyala")
    public static void concat(Texts parts, TextBuilder result) {
        for (int i = 0; i < parts.size(); i++) {
            result.append(parts.get(i));
        }
    }

    @Scalar(
            name = {"upper", "ucase"},
            doc = "The string in capitals.",
            example = "upper('Nyala') -> NYALA")
    public static void upper(Text text, TextBuilder result) {
        switchCase(text, 'a', 'z', result);
    }

    @Scalar(
            name = {"lower", "lcase"},
            doc = "The string in small letters.",
            example = "lower('Nyala') -> nyala")
    public static void lower(Text text, TextBuilder result) {
        switchCase(text, 'A', 'Z', result);
    }

    private static void switchCase(Text text, char first, char last, TextBuilder result) {
        int at = result.extend(text.length());
        byte[] data = result.data();
        for (int i = 0; i < text.length(); i++) {
            byte next = text.at(i);
            data[at + i] = (byte) (next >= first && next <= last ? next ^ CASE_BIT : next);
        }
    }

    @Scalar(name = "reverse", doc = "The bytes in the opposite order.", example = "reverse('abc') -> cba")
    public static void reverse(Text text, TextBuilder result) {
        int at = result.extend(text.length());
        for (int i = 0; i < text.length(); i++) {
            result.data()[at + i] = text.at(text.length() - 1 - i);
        }
    }

    @Scalar(name = "repeat", doc = "The string, several times over.", example = "repeat('ab', 2) -> abab")
    public static void repeat(Text text, long times, TextBuilder result) {
        int start = result.extend((long) text.length() * Math.clamp(times, 0, Integer.MAX_VALUE));
        for (int at = start; at < result.length(); at += text.length()) {
            System.arraycopy(text.data(), text.start(), result.data(), at, text.length());
        }
    }

    @Scalar(
            name = "instr",
            neverFails = true,
            doc = "The position of the second string in the first, or 0.",
            example = "instr('nyala', 'a') -> 3")
    public static int instr(Text text, Text wanted) {
        int at = wanted.length() == 0 ? -1 : ByteSearch.find(text.data(), text.start(), text.end(), wanted);
        return at < 0 ? 0 : at - text.start() + 1;
    }

    @Scalar(
            name = "replace",
            doc = "The first string, with the third in each place of the second.",
            example = "replace('nyala', 'a', 'oo') -> nyooloo")
    public static void replace(Text text, Text wanted, Text replacement, TextBuilder result) {
        int from = text.start();
        while (wanted.length() > 0) {
            int at = ByteSearch.find(text.data(), from, text.end(), wanted);
            if (at < 0) {
                break;
            }
            result.append(text.data(), from, at - from);
            result.append(replacement);
            from = at + wanted.length();
        }
        result.append(text.data(), from, text.end() - from);
    }
}

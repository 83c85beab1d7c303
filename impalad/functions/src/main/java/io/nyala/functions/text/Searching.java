package io.nyala.functions.text;

import static io.nyala.functions.call.Setting.UTF8_MODE;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;

/** Finds one string in another. Positions start at 1, and 0 means that it is not there, as the empty one never is. */
public final class Searching {
    private Searching() {}

    @Scalar(
            name = "instr",
            settings = UTF8_MODE,
            neverFails = true,
            doc = "The position of the second string in the first, or 0. A third argument is where to start, going"
                    + " left if it is negative, and a fourth is which occurrence to take.",
            example = "instr('banana', 'an', -1, 2) -> 2")
    public static int instr(Text text, Text wanted, boolean utf8) {
        return instr(text, wanted, 1, 1, utf8);
    }

    @Scalar(name = "instr", settings = UTF8_MODE, neverFails = true)
    public static int instr(Text text, Text wanted, long start, boolean utf8) {
        return instr(text, wanted, start, 1, utf8);
    }

    @Scalar(name = "instr", settings = UTF8_MODE)
    public static int instr(Text text, Text wanted, long start, long occurrence, boolean utf8) {
        if (occurrence <= 0) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, "instr() has no occurrence " + occurrence + ": the first is 1");
        }
        if (wanted.length() == 0 || start == 0 || start > text.length() || start < -text.length()) {
            return 0;
        }
        int at = start > 0
                ? forward(text, wanted, (int) start - 1, occurrence, utf8)
                : backward(text, wanted, (int) -start, occurrence, utf8);
        return at < 0 ? 0 : 1 + (utf8 ? Utf8.count(text.data(), text.start(), at) : at - text.start());
    }

    private static int forward(Text text, Text wanted, int skipped, long occurrence, boolean utf8) {
        int from = utf8 ? Utf8.skip(text.data(), text.start(), text.end(), skipped) : text.start() + skipped;
        int at = ByteSearch.find(text.data(), from, text.end(), wanted);
        for (long found = 1; found < occurrence && at >= 0; found++) {
            at = ByteSearch.find(text.data(), at + 1, text.end(), wanted);
        }
        return at;
    }

    private static int backward(Text text, Text wanted, int fromEnd, long occurrence, boolean utf8) {
        int last = utf8 ? Utf8.skipBack(text.data(), text.start(), text.end(), fromEnd) : text.end() - fromEnd;
        int to = last + Math.min(wanted.length(), text.end() - last);
        int at = ByteSearch.findLast(text.data(), text.start(), to, wanted);
        for (long found = 1; found < occurrence && at >= 0; found++) {
            at = ByteSearch.findLast(text.data(), text.start(), at - 1 + wanted.length(), wanted);
        }
        return at;
    }

    @Scalar(
            name = "locate",
            settings = UTF8_MODE,
            neverFails = true,
            doc = "The position of the first string in the second, or 0. A third argument is where to start.",
            example = "locate('an', 'banana', 3) -> 4")
    public static int locate(Text wanted, Text text, boolean utf8) {
        return instr(text, wanted, utf8);
    }

    @Scalar(name = "locate", settings = UTF8_MODE, neverFails = true)
    public static int locate(Text wanted, Text text, long start, boolean utf8) {
        return instr(text, wanted, Math.max(start, 0), utf8);
    }

    @Scalar(
            name = "find_in_set",
            neverFails = true,
            doc = "The number of the first string among the comma-separated items of the second, or 0.",
            example = "find_in_set('b', 'a,b,c') -> 2")
    public static int findInSet(Text wanted, Text items) {
        int from = items.start();
        int number = 1;
        // As in Impala, no empty item follows a last comma.
        do {
            int to = ByteSearch.skipTo(items.data(), from, items.end(), ',');
            if (to - from == wanted.length() && ByteSearch.isAt(items.data(), from, wanted)) {
                return number;
            }
            from = to + 1;
            number++;
        } while (from < items.end());
        return 0;
    }
}

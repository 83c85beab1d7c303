package io.nyala.functions.text;

import static io.nyala.functions.call.Setting.UTF8_MODE;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Texts;
import io.nyala.functions.scalar.NumberText;
import java.util.Arrays;

/** Makes strings out of the pieces of others. */
public final class Assembling {
    /** The second argument of {@code translate}, as a table. */
    public static final class Translation extends Compiled<int[]> {
        private static final int KEPT = -1;

        public Translation(CallSite site) {
            super(site, 1, Translation::firstPlaces);
        }

        private static int[] firstPlaces(Text bytes) {
            int[] places = new int[256];
            Arrays.fill(places, KEPT);
            for (int i = bytes.length() - 1; i >= 0; i--) {
                places[Byte.toUnsignedInt(bytes.at(i))] = i;
            }
            return places;
        }
    }

    private Assembling() {}

    @Scalar(
            name = "concat",
            types = {"STRING -> STRING", "BINARY -> BINARY"},
            doc = "The strings one after another; NULL if any is.",
            example = "concat('ny', 'al', 'a') -> nyala")
    public static void concat(Texts parts, TextBuilder result) {
        for (int i = 0; i < parts.size(); i++) {
            result.append(parts.get(i));
        }
    }

    @Scalar(
            name = "concat_ws",
            acceptsNulls = true,
            doc = "The other strings, but for those that are NULL, with the first between them.",
            example = "concat_ws('-', 'a', null, 'b') -> a-b")
    public static void concatWithSeparator(Text separator, Texts parts, Nulls nulls, TextBuilder result) {
        if (nulls.isNull(0)) {
            nulls.returnNull();
            return;
        }
        boolean isFirst = true;
        for (int i = 0; i < parts.size(); i++) {
            if (!nulls.isNull(i + 1)) {
                result.append(separator.data(), separator.start(), isFirst ? 0 : separator.length());
                result.append(parts.get(i));
                isFirst = false;
            }
        }
    }

    @Scalar(name = "chr", doc = "The byte with a code from 0 to 255, or else no byte.", example = "chr(65) -> A")
    public static void chr(int code, TextBuilder result) {
        if (code >= 0 && code <= 0xFF) {
            result.append((char) code);
        }
    }

    @Scalar(name = "space", doc = "A number of blanks.", example = "length(space(3)) -> 3")
    public static void space(long count, TextBuilder result) {
        result.repeat(' ', Math.max(count, 0));
    }

    @Scalar(name = "repeat", doc = "The string, several times over.", example = "repeat('ab', 2) -> abab")
    public static void repeat(Text text, long times, TextBuilder result) {
        cycle(text, (long) text.length() * Math.clamp(times, 0, Integer.MAX_VALUE), result);
    }

    @Scalar(
            name = "lpad",
            doc = "The string, cut to a number of bytes or filled up to it from the left.",
            example = "lpad('7', 4, 'ab') -> aba7")
    public static void lpad(Text text, long length, Text padding, Nulls nulls, TextBuilder result) {
        if (length < 0) {
            nulls.returnNull();
            return;
        }
        cycle(padding, length - text.length(), result);
        result.append(text.data(), text.start(), (int) Math.min(length, text.length()));
    }

    @Scalar(
            name = "rpad",
            doc = "The string, cut to a number of bytes or filled up to it on the right.",
            example = "rpad('7', 4, 'ab') -> 7aba")
    public static void rpad(Text text, long length, Text padding, Nulls nulls, TextBuilder result) {
        if (length < 0) {
            nulls.returnNull();
            return;
        }
        result.append(text.data(), text.start(), (int) Math.min(length, text.length()));
        cycle(padding, length - text.length(), result);
    }

    /** Appends {@code count} bytes of the text, starting over at its end. Each copy doubles what is there. */
    private static void cycle(Text text, long count, TextBuilder result) {
        if (count <= 0 || text.length() == 0) {
            return;
        }
        int start = result.extend(count);
        int total = (int) count;
        byte[] data = result.data();
        System.arraycopy(text.data(), text.start(), data, start, Math.min(total, text.length()));
        for (int done = text.length(); done < total; done *= 2) {
            System.arraycopy(data, start, data, start + done, Math.min(done, total - done));
        }
    }

    @Scalar(
            name = "reverse",
            settings = UTF8_MODE,
            doc = "The characters in the opposite order.",
            example = "reverse('abc') -> cba")
    public static void reverse(Text text, boolean utf8, TextBuilder result) {
        if (utf8) {
            utf8Reverse(text, result);
            return;
        }
        int at = result.extend(text.length());
        for (int i = 0; i < text.length(); i++) {
            result.data()[at + i] = text.at(text.length() - 1 - i);
        }
    }

    @Scalar(name = "utf8_reverse", doc = "reverse(), of UTF-8 characters.", example = "utf8_reverse('Öl') -> lÖ")
    public static void utf8Reverse(Text text, TextBuilder result) {
        int to = text.end();
        while (to > text.start()) {
            int from = Utf8.previous(text.data(), text.start(), to);
            result.append(text.data(), from, to - from);
            to = from;
        }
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

    @Scalar(
            name = "translate",
            doc = "The first string, with each byte of the second changed to that at its place in the third, or"
                    + " dropped if the third is too short.",
            example = "translate('nyala', 'ay', 'o') -> nolo")
    public static void translate(Text text, Text from, Text to, Translation translation, TextBuilder result) {
        int[] places = translation.of(from);
        int at = result.extend(text.length());
        byte[] data = result.data();
        for (int i = 0; i < text.length(); i++) {
            int place = places[Byte.toUnsignedInt(text.at(i))];
            if (place < to.length()) {
                data[at++] = place == Translation.KEPT ? text.at(i) : to.at(place);
            }
        }
        result.truncate(at);
    }

    @Scalar(
            name = "prettyprint_bytes",
            doc = "A number of bytes in B, KB, MB or GB, with two decimal places.",
            example = "prettyprint_bytes(1536) -> 1.50 KB")
    public static void prettyPrintBytes(long bytes, TextBuilder result) {
        if (bytes == 0) {
            result.append('0');
            return;
        }
        int power = Math.min(3, Math.getExponent((double) bytes) / 10);
        NumberText.writeScaled((long) Math.rint(Math.scalb((double) bytes, -10 * power) * 100), 2, result);
        result.append(' ');
        if (power > 0) {
            result.append("KMG".charAt(power - 1));
        }
        result.append('B');
    }
}

package io.nyala.functions.text;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import java.util.stream.IntStream;

/** Base64 as in RFC 4648, with padding and without line breaks. The JDK's coders cannot work in place. */
public final class Base64Coding {
    private static final String ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final String INVALID = "base64decode() gives NULL for a string that is not padded Base64";

    /** The six bits that each byte stands for, or -1. */
    private static final int[] DIGITS =
            IntStream.range(0, 256).map(ALPHABET::indexOf).toArray();

    private Base64Coding() {}

    @Scalar(name = "base64encode", doc = "The bytes in Base64.", example = "base64encode('nyala') -> bnlhbGE=")
    public static void encode(Text text, TextBuilder result) {
        int at = result.extend(4L * Math.ceilDiv(text.length(), 3));
        byte[] data = result.data();
        for (int from = 0; from < text.length(); from += 3) {
            int count = Math.min(3, text.length() - from);
            int bits = 0;
            for (int i = 0; i < count; i++) {
                bits |= Byte.toUnsignedInt(text.at(from + i)) << (16 - 8 * i);
            }
            for (int i = 0; i < 4; i++) {
                data[at++] = (byte) (i <= count ? ALPHABET.charAt((bits >> (18 - 6 * i)) & 63) : '=');
            }
        }
    }

    @Scalar(
            name = "base64decode",
            doc = "The bytes that Base64 stands for, or NULL if it is invalid or lacks its padding.",
            example = "base64decode('bnlhbGE=') -> nyala")
    public static void decode(Text text, Nulls nulls, TextBuilder result) {
        if (text.length() % 4 != 0) {
            nulls.returnNull(INVALID);
            return;
        }
        int digits = text.length();
        while (digits > 0 && text.length() - digits < 2 && text.at(digits - 1) == '=') {
            digits--;
        }
        int at = result.extend(3L * digits / 4);
        byte[] data = result.data();
        int bits = 0;
        for (int i = 0; i < digits; i++) {
            int digit = DIGITS[Byte.toUnsignedInt(text.at(i))];
            if (digit < 0) {
                nulls.returnNull(INVALID);
                return;
            }
            bits = (bits << 6) | digit;
            if (i % 4 != 0) {
                data[at++] = (byte) (bits >> (6 - 2 * (i % 4)));
            }
        }
    }
}

package io.nyala.functions.text;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Cryptographic hashes, written in small hexadecimal digits. */
public final class Digests {
    /** Keeps the algorithm that was used last. */
    public static final class Digester {
        private @Nullable MessageDigest digest;

        void append(String algorithm, Text text, TextBuilder result) {
            try {
                if (digest == null || !digest.getAlgorithm().equals(algorithm)) {
                    digest = MessageDigest.getInstance(algorithm);
                }
                int length = digest.getDigestLength();
                int start = result.extend(2L * length);
                digest.update(text.data(), text.start(), text.length());
                digest.digest(result.data(), start, length);
                spreadToDigits(result.data(), start, length);
            } catch (GeneralSecurityException e) {
                throw new NyalaException(ErrorCode.NOT_SUPPORTED, "this Java runtime lacks " + algorithm, e);
            }
        }

        /** Goes backwards, so that no byte is overwritten before it is read. */
        private static void spreadToDigits(byte[] data, int start, int length) {
            for (int i = length - 1; i >= 0; i--) {
                byte value = data[start + i];
                data[start + 2 * i] = (byte) HexFormat.of().toHighHexDigit(value);
                data[start + 2 * i + 1] = (byte) HexFormat.of().toLowHexDigit(value);
            }
        }
    }

    private Digests() {}

    @Scalar(name = "md5", doc = "The MD5 digest.", example = "md5('abc') -> 900150983cd24fb0d6963f7d28e17f72")
    public static void md5(Text text, Digester digester, TextBuilder result) {
        digester.append("MD5", text, result);
    }

    @Scalar(
            name = "sha1",
            doc = "The SHA-1 digest.",
            example = "sha1('abc') -> a9993e364706816aba3e25717850c26c9cd0d89d")
    public static void sha1(Text text, Digester digester, TextBuilder result) {
        digester.append("SHA-1", text, result);
    }

    @Scalar(
            name = "sha2",
            doc = "The SHA-2 digest of 224, 256, 384 or 512 bits.",
            example = "sha2('abc', 224) -> 23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7")
    public static void sha2(Text text, int bits, Digester digester, TextBuilder result) {
        String algorithm = switch (bits) {
            case 224 -> "SHA-224";
            case 256 -> "SHA-256";
            case 384 -> "SHA-384";
            case 512 -> "SHA-512";
            default ->
                throw new NyalaException(
                        ErrorCode.INVALID_VALUE, "sha2() gives 224, 256, 384 or 512 bits, not " + bits);
        };
        digester.append(algorithm, text, result);
    }
}

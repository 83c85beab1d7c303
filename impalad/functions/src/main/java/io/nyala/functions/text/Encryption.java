package io.nyala.functions.text;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.security.GeneralSecurityException;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** AES, with the modes and the layout of Impala. No error message shows a key or data. */
public final class Encryption {
    private static final int BLOCK_BYTES = 16;

    enum Mode {
        AES_128_ECB(16, "ECB/PKCS5Padding"),
        AES_256_ECB(32, "ECB/PKCS5Padding"),
        AES_128_GCM(16, "GCM/NoPadding"),
        AES_256_GCM(32, "GCM/NoPadding"),
        AES_256_CTR(32, "CTR/NoPadding"),
        AES_256_CFB(32, "CFB/NoPadding");

        private final int keyBytes;
        private final String chaining;

        Mode(int keyBytes, String chaining) {
            this.keyBytes = keyBytes;
            this.chaining = chaining;
        }

        boolean isEcb() {
            return chaining.startsWith("ECB");
        }

        boolean isGcm() {
            return chaining.startsWith("GCM");
        }
    }

    /** The mode that a call names, and a cipher for the mode that was used last. */
    public static final class Aes extends Compiled<Mode> {
        private @Nullable Mode cipherMode;
        private @Nullable Cipher cipher;

        public Aes(CallSite site) {
            super(site, 2, Aes::named);
        }

        private static Mode named(Text name) {
            return Stream.of(Mode.values())
                    .filter(mode -> mode.name().equalsIgnoreCase(name.toString()))
                    .findAny()
                    .orElseThrow(() -> invalid("the AES mode must be one of " + Arrays.toString(Mode.values())));
        }

        private Cipher start(int direction, Mode mode, Text key, Text iv) throws GeneralSecurityException {
            if (cipher == null || mode != cipherMode) {
                cipher = Cipher.getInstance("AES/" + mode.chaining);
                cipherMode = mode;
            }
            SecretKeySpec secret = new SecretKeySpec(key.data(), key.start(), key.length(), "AES");
            if (mode.isGcm() && direction == Cipher.ENCRYPT_MODE) {
                // The JDK refuses the same IV twice in a row, but which IV a row gets is the query's choice.
                cipher.init(direction, secret, new GCMParameterSpec(8 * BLOCK_BYTES, new byte[BLOCK_BYTES + 1]));
            }
            cipher.init(direction, secret, parameters(mode, iv));
            return cipher;
        }

        private static @Nullable AlgorithmParameterSpec parameters(Mode mode, Text iv) {
            if (mode.isGcm()) {
                return new GCMParameterSpec(8 * BLOCK_BYTES, iv.data(), iv.start(), iv.length());
            }
            return mode.isEcb() ? null : new IvParameterSpec(Arrays.copyOf(iv.toBytes(), BLOCK_BYTES));
        }
    }

    private Encryption() {}

    @Scalar(
            name = "aes_encrypt",
            acceptsNulls = true,
            doc = "Encrypts with a key, a mode and an IV of up to 16 bytes. The modes are AES_128_GCM, AES_256_GCM,"
                    + " which NULL stands for, AES_256_CTR and AES_256_CFB. GCM appends a tag of 16 bytes.",
            example = "length(aes_encrypt('nyala', 'sixteen byte key', 'AES_128_GCM', 'twelve bytes')) -> 21")
    public static void encrypt(Text text, Text key, Text mode, Text iv, Aes aes, Nulls nulls, TextBuilder result) {
        run(Cipher.ENCRYPT_MODE, text, key, mode, iv, aes, nulls, result);
    }

    @Scalar(
            name = "aes_decrypt",
            acceptsNulls = true,
            doc = "The reverse of aes_encrypt(). It also reads AES_128_ECB and AES_256_ECB, which ignore the IV.",
            example = "aes_decrypt(base64decode('EdgdZ8AYz8pkVe1FNxlE/g=='), 'sixteen byte key', 'AES_128_ECB', '')"
                    + " -> nyala")
    public static void decrypt(Text text, Text key, Text mode, Text iv, Aes aes, Nulls nulls, TextBuilder result) {
        run(Cipher.DECRYPT_MODE, text, key, mode, iv, aes, nulls, result);
    }

    private static void run(
            int direction, Text text, Text key, Text modeName, Text iv, Aes aes, Nulls nulls, TextBuilder result) {
        if (nulls.isNull(0)) {
            nulls.returnNull();
            return;
        }
        Mode mode = nulls.isNull(2) ? Mode.AES_256_GCM : aes.of(modeName);
        check(direction, mode, key, iv, nulls);
        try {
            Cipher cipher = aes.start(direction, mode, key, iv);
            int start = result.extend((long) text.length() + BLOCK_BYTES);
            result.truncate(start + cipher.doFinal(text.data(), text.start(), text.length(), result.data(), start));
        } catch (BadPaddingException | IllegalBlockSizeException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, "cannot decrypt: the key, mode or IV is wrong, or the data is damaged", e);
        } catch (GeneralSecurityException e) {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "this Java runtime lacks " + mode, e);
        }
    }

    private static void check(int direction, Mode mode, Text key, Text iv, Nulls nulls) {
        if (nulls.isNull(1) || key.length() != mode.keyBytes) {
            throw invalid(mode + " needs a key of " + mode.keyBytes + " bytes, not " + size(key, nulls.isNull(1)));
        }
        if (mode.isEcb() && direction == Cipher.ENCRYPT_MODE) {
            throw invalid(mode + " only decrypts, since it shows patterns in the data. Use a GCM mode");
        }
        int least = mode.isGcm() ? 1 : 0;
        if (!mode.isEcb() && (nulls.isNull(3) || iv.length() < least || iv.length() > BLOCK_BYTES)) {
            throw invalid(mode + " needs an IV of " + least + " to 16 bytes, not " + size(iv, nulls.isNull(3)));
        }
    }

    private static String size(Text text, boolean isNull) {
        return isNull ? "NULL" : String.valueOf(text.length());
    }

    private static NyalaException invalid(String message) {
        return new NyalaException(ErrorCode.INVALID_VALUE, message);
    }
}

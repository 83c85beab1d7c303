package io.nyala.daemon.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.flag.PasswordCommand;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** Reads the forms of private key that OpenSSL writes, of which the JVM knows only plain PKCS #8. */
final class PrivateKeys {
    private static final String PBES2 = "2a864886f70d01050d";
    private static final String PBKDF2 = "2a864886f70d01050c";
    private static final Map<String, String> HMACS = Map.of(
            "2a864886f70d0207", "SHA1",
            "2a864886f70d0209", "SHA256",
            "2a864886f70d020a", "SHA384",
            "2a864886f70d020b", "SHA512");
    private static final int SALT_BYTES = 8;

    private record BlockCipher(String openSslName, String identifier, String algorithm, int keyBytes) {
        static final List<BlockCipher> ALL = List.of(
                new BlockCipher("AES-128-CBC", "608648016503040102", "AES", 16),
                new BlockCipher("AES-192-CBC", "608648016503040116", "AES", 24),
                new BlockCipher("AES-256-CBC", "60864801650304012a", "AES", 32),
                new BlockCipher("DES-EDE3-CBC", "2a864886f70d0307", "DESede", 24));

        static BlockCipher find(String name) throws NoSuchAlgorithmException {
            return ALL.stream()
                    .filter(cipher -> cipher.openSslName.equals(name) || cipher.identifier.equals(name))
                    .findFirst()
                    .orElseThrow(NoSuchAlgorithmException::new);
        }

        byte[] decrypt(byte[] key, byte[] iv, byte[] encrypted) throws GeneralSecurityException {
            Cipher cipher = Cipher.getInstance(algorithm + "/CBC/PKCS5Padding");
            cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, 0, keyBytes, algorithm), new IvParameterSpec(iv));
            return cipher.doFinal(encrypted);
        }
    }

    private PrivateKeys() {}

    /** Empty if the key is not of the algorithm of {@code publicKey}. */
    static Optional<PrivateKey> decode(PemFile file, PublicKey publicKey, Flags flags, Flag<String> passwordCommand) {
        PemFile.Block block = file.privateKey();
        boolean isEncrypted =
                block.label().startsWith("ENCRYPTED") || block.headers().containsKey("DEK-Info");
        if (isEncrypted && flags.get(passwordCommand).isEmpty()) {
            throw file.fault("is encrypted, and needs --" + passwordCommand.name());
        }
        Der key;
        try {
            key = Der.parse(
                    isEncrypted ? decrypt(block, PasswordCommand.run(flags, passwordCommand)) : block.content());
        } catch (NoSuchAlgorithmException _) {
            throw file.fault(
                    "is encrypted in a way that is not supported. Convert it with: openssl pkcs8 -topk8 -v2 aes256");
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            throw file.fault(
                    isEncrypted ? "does not open with the password of --" + passwordCommand.name() : "is damaged");
        }
        if (block.label().startsWith("RSA") || block.label().startsWith("EC")) {
            // PKCS #8 is the traditional form behind the algorithm's identifier, which the certificate has too.
            Der algorithm = Der.parse(publicKey.getEncoded()).child(0);
            key = Der.sequence(new Der(Der.INTEGER, new byte[1]), algorithm, new Der(Der.OCTET_STRING, key.encoded()));
        }
        try {
            return Optional.of(KeyFactory.getInstance(publicKey.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(key.encoded())));
        } catch (GeneralSecurityException _) {
            return Optional.empty();
        }
    }

    private static byte[] decrypt(PemFile.Block block, String password) throws GeneralSecurityException {
        String cipherAndIv = block.headers().get("DEK-Info");
        return cipherAndIv == null
                ? decryptPkcs8(Der.parse(block.content()), password)
                : decryptTraditional(cipherAndIv, block.content(), password);
    }

    /** RFC 8018. */
    private static byte[] decryptPkcs8(Der encrypted, String password) throws GeneralSecurityException {
        Der scheme = encrypted.child(0);
        if (!scheme.child(0).hex().equals(PBES2)
                || !scheme.child(1).child(0).child(0).hex().equals(PBKDF2)) {
            throw new NoSuchAlgorithmException();
        }
        Der derivation = scheme.child(1).child(0).child(1);
        Der encryption = scheme.child(1).child(1);
        BlockCipher cipher = BlockCipher.find(encryption.child(0).hex());
        int iterations = new BigInteger(derivation.child(1).content()).intValue();
        Der last = derivation.children().getLast();
        String hmac =
                last.tag() == Der.SEQUENCE ? HMACS.getOrDefault(last.child(0).hex(), "Unknown") : "SHA1";
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmac" + hmac)
                .generateSecret(new PBEKeySpec(
                        password.toCharArray(),
                        derivation.child(0).content(),
                        iterations,
                        cipher.keyBytes() * Byte.SIZE))
                .getEncoded();
        return cipher.decrypt(
                key, encryption.child(1).content(), encrypted.child(1).content());
    }

    /** The key is a chain of MD5 digests, each of the one before, the password and the start of the IV. */
    private static byte[] decryptTraditional(String cipherAndIv, byte[] encrypted, String password)
            throws GeneralSecurityException {
        int comma = cipherAndIv.indexOf(',');
        BlockCipher cipher = BlockCipher.find(cipherAndIv.substring(0, Math.max(0, comma)));
        byte[] iv = HexFormat.of().parseHex(cipherAndIv.substring(comma + 1).strip());
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        ByteArrayOutputStream key = new ByteArrayOutputStream();
        while (key.size() < cipher.keyBytes()) {
            md5.update(password.getBytes(UTF_8));
            md5.update(iv, 0, SALT_BYTES);
            byte[] digest = md5.digest();
            key.writeBytes(digest);
            md5.update(digest);
        }
        return cipher.decrypt(key.toByteArray(), iv, encrypted);
    }
}

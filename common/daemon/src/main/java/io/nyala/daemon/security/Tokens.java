package io.nyala.daemon.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Signed notes that someone has logged in. The key is made at the first use, and is never stored. */
final class Tokens {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int KEY_BYTES = 32;

    private final Duration lifetime;
    private final InstantSource clock;
    private @Nullable SecretKeySpec key;

    Tokens(Duration lifetime, InstantSource clock) {
        this.lifetime = lifetime;
        this.clock = clock;
    }

    Duration lifetime() {
        return lifetime;
    }

    /** Empty if tokens are turned off. */
    Optional<String> issue(Identity identity) {
        if (lifetime.isZero()) {
            return Optional.empty();
        }
        long expiry = clock.instant().plus(lifetime).toEpochMilli();
        String claim = encode((expiry + " " + identity.mechanism() + " " + identity.connectedUser()).getBytes(UTF_8));
        return Optional.of(claim + "." + sign(claim));
    }

    Optional<Identity> check(String token, String address) {
        String[] claimAndSignature = token.split("\\.", 2);
        if (claimAndSignature.length != 2
                || !MessageDigest.isEqual(
                        sign(claimAndSignature[0]).getBytes(UTF_8), claimAndSignature[1].getBytes(UTF_8))) {
            return Optional.empty();
        }
        String[] fields = new String(Base64.getUrlDecoder().decode(claimAndSignature[0]), UTF_8).split(" ", 3);
        return clock.millis() < Long.parseLong(fields[0])
                ? Optional.of(Identity.of(fields[2], Identity.Mechanism.valueOf(fields[1]), address))
                : Optional.empty();
    }

    private String sign(String claim) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key());
            return encode(mac.doFinal(claim.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JVM has " + ALGORITHM, e);
        }
    }

    private synchronized SecretKeySpec key() {
        if (key == null) {
            byte[] random = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(random);
            key = new SecretKeySpec(random, ALGORITHM);
        }
        return key;
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}

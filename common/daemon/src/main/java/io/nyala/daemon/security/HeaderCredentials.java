package io.nyala.daemon.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.daemon.security.kerberos.KerberosService;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The check of one request's headers. */
record HeaderCredentials(Authenticator authenticator, Mechanisms mechanisms, Cookies cookies, String address) {
    private static final String CHALLENGE = "WWW-Authenticate";

    HeaderCheck check(String authorization, String cookieHeader) {
        // Hive's driver puts a colon after Negotiate.
        String[] schemeAndValue = authorization.strip().split("[ :]+", 2);
        String value = schemeAndValue.length > 1 ? schemeAndValue[1] : "";
        Optional<Identity> remembered = mechanisms.areAny() ? cookies.find(cookieHeader, address) : Optional.empty();
        try {
            return switch (schemeAndValue[0].toLowerCase(Locale.ROOT)) {
                case "basic" -> basic(decode(value), remembered);
                case "negotiate" -> negotiate(decode(value));
                case "bearer" -> bearer(value);
                default -> remembered.map(HeaderCredentials::accept).orElseGet(this::withoutCredentials);
            };
        } catch (AuthenticationException e) {
            return refuse(e.getMessage());
        }
    }

    /** Not reported, since every browser tries this first. */
    private HeaderCheck withoutCredentials() {
        return mechanisms.areAny()
                ? refuse(authenticator.demand())
                : accept(Identity.of(Identity.ANONYMOUS, Identity.Mechanism.NONE, address));
    }

    /** Most clients send the password with every request, and then the cookie saves asking the directory. */
    private HeaderCheck basic(byte[] credentials, Optional<Identity> remembered) throws AuthenticationException {
        String[] userAndPassword = new String(credentials, UTF_8).split(":", 2);
        String user = userAndPassword[0];
        if (remembered.isPresent() && remembered.get().user().equals(user)) {
            return accept(remembered.get());
        }
        String password = userAndPassword.length > 1 ? userAndPassword[1] : "";
        return welcome(authenticator.checkPassword(user, password, address), List.of());
    }

    private HeaderCheck negotiate(byte[] token) throws AuthenticationException {
        KerberosService.Proof proof;
        try {
            proof = authenticator.kerberos().accept(token);
        } catch (AuthenticationException e) {
            throw authenticator.report("", address, e);
        }
        return welcome(
                authenticator.admit(proof.principal(), address),
                proof.reply().stream()
                        .map(reply -> Map.entry(
                                CHALLENGE, "Negotiate " + Base64.getEncoder().encodeToString(reply)))
                        .toList());
    }

    private HeaderCheck bearer(String token) throws AuthenticationException {
        return accept(cookies.tokens()
                .check(token, address)
                .orElseThrow(() -> authenticator.report(
                        "", address, new AuthenticationException("the token has expired, or is not this daemon's"))));
    }

    private byte[] decode(String base64) throws AuthenticationException {
        try {
            // Some clients break long values into lines, and then join those with spaces.
            return Base64.getDecoder().decode(base64.replace(" ", ""));
        } catch (IllegalArgumentException _) {
            throw authenticator.report("", address, new AuthenticationException("the credentials are not in Base64"));
        }
    }

    private static HeaderCheck accept(Identity identity) {
        return new HeaderCheck.Accepted(identity, List.of());
    }

    private HeaderCheck welcome(Identity identity, List<Map.Entry<String, String>> proof) {
        List<Map.Entry<String, String>> headers = new ArrayList<>(proof);
        if (mechanisms.areAny()) {
            cookies.issue(identity).ifPresent(cookie -> headers.add(Map.entry("Set-Cookie", cookie)));
        }
        return new HeaderCheck.Accepted(identity, headers);
    }

    private HeaderCheck refuse(String reason) {
        List<Map.Entry<String, String>> challenges = new ArrayList<>();
        if (mechanisms.kerberos().isPresent()) {
            challenges.add(Map.entry(CHALLENGE, "Negotiate"));
        }
        if (mechanisms.offerPasswords()) {
            challenges.add(Map.entry(CHALLENGE, "Basic realm=\"Nyala\", charset=\"UTF-8\""));
        }
        return new HeaderCheck.Refused(reason, challenges);
    }
}

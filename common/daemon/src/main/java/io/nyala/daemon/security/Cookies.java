package io.nyala.daemon.security;

import java.util.Optional;
import java.util.stream.Stream;

/** Tokens in the form of a cookie. */
record Cookies(String name, boolean isSecure, Tokens tokens) {
    /** The value of a header {@code Set-Cookie}. */
    Optional<String> issue(Identity identity) {
        return tokens.issue(identity)
                .map(token -> name + "=" + token + "; Path=/; Max-Age="
                        + tokens.lifetime().toSeconds() + "; HttpOnly; SameSite=Strict" + (isSecure ? "; Secure" : ""));
    }

    Optional<Identity> find(String cookieHeader, String address) {
        return Stream.of(cookieHeader.split("[;,]", -1))
                .map(String::strip)
                .filter(cookie -> cookie.startsWith(name + "="))
                .findFirst()
                .flatMap(cookie ->
                        tokens.check(cookie.substring(name.length() + 1).replace("\"", ""), address));
    }
}

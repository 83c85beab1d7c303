package io.nyala.shell.client;

import static java.util.stream.Collectors.joining;

import java.net.HttpCookie;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What one server, or a balancer before it, has asked to be told with each request. Any thread may use it. */
public final class Cookies {
    private static final String LOGIN_SUFFIX = ".auth";

    private final Set<String> names;
    private final Map<String, HttpCookie> kept = new LinkedHashMap<>();

    /** @param names those to keep, or {@code *} for all */
    public Cookies(Set<String> names) {
        this.names = names;
    }

    synchronized void take(String setCookie) {
        try {
            for (HttpCookie cookie : HttpCookie.parse(setCookie)) {
                if (names.contains("*") || names.contains(cookie.getName())) {
                    kept.put(cookie.getName(), cookie);
                }
            }
        } catch (IllegalArgumentException _) {
            // Browsers too ignore a cookie that they cannot read.
        }
    }

    /** The value of a Cookie header, which is empty if there is none to send. */
    synchronized String header(boolean isEncrypted) {
        return sendable(isEncrypted)
                .map(cookie -> cookie.getName() + "=" + cookie.getValue())
                .collect(joining("; "));
    }

    /** Whether a cookie stands in for the password or ticket. */
    synchronized boolean haveLogin(boolean isEncrypted) {
        return sendable(isEncrypted).anyMatch(cookie -> cookie.getName().endsWith(LOGIN_SUFFIX));
    }

    synchronized void forgetLogin() {
        kept.keySet().removeIf(name -> name.endsWith(LOGIN_SUFFIX));
    }

    private Stream<HttpCookie> sendable(boolean isEncrypted) {
        return kept.values().stream().filter(cookie -> !cookie.hasExpired() && (isEncrypted || !cookie.getSecure()));
    }
}

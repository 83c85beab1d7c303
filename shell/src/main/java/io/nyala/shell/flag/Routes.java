package io.nyala.shell.flag;

import io.nyala.shell.client.Cookies;
import io.nyala.shell.client.Credentials;
import io.nyala.shell.client.Endpoint;
import io.nyala.shell.client.Kerberos;
import io.nyala.shell.client.Route;
import io.nyala.shell.client.Tls;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Makes routes to coordinators as the flags say. What would weaken security is refused before anything is sent. */
public final class Routes {
    private static final int CONNECT_TIMEOUT_MS = 60_000;
    private static final int HTTP_TRIES = 4;
    private static final int MILLIS_PER_SECOND = 1000;

    private final Flags flags;
    private final Environment environment;
    private final String user;
    private final boolean isHttp;
    private final Optional<Tls> tls;
    private final Credentials credentials;

    /** @param passwords asks for the password of a user */
    public Routes(Flags flags, Environment environment, Passwords passwords, Consumer<String> warnings)
            throws IOException {
        this.flags = flags;
        this.environment = environment;
        user = flags.get(Flag.USER).orElse(System.getProperty("user.name"));
        isHttp = flags.get(Flag.PROTOCOL, Routes::isHttp).orElse(false);
        refuseWeakness(warnings);
        tls = flags.isOn(Flag.SSL) ? Optional.of(trust(warnings)) : Optional.empty();
        // Nobody should type a password only to hear of a wrong flag.
        route(first(), new Credentials.Name(user));
        if (flags.isOn(Flag.LDAP)) {
            credentials = new Credentials.Password(user, passwords.of(user, flags.get(Flag.LDAP_PASSWORD_CMD)));
        } else {
            credentials = flags.isOn(Flag.KERBEROS) ? kerberos() : new Credentials.Name(user);
        }
    }

    private static boolean isHttp(String protocol) {
        return switch (protocol.toLowerCase(Locale.ROOT)) {
            case "hs2" -> false;
            case "hs2-http" -> true;
            default -> throw new IllegalArgumentException(protocol + " is not supported; use hs2 or hs2-http");
        };
    }

    private void refuseWeakness(Consumer<String> warnings) {
        boolean hasPassword = flags.isOn(Flag.LDAP);
        if (hasPassword && flags.isOn(Flag.KERBEROS)) {
            throw new UsageException("-k and -l exclude each other");
        }
        if (hasPassword && isHttp && user.contains(":")) {
            throw new UsageException("over HTTP the name of a user cannot have a colon");
        }
        if (!hasPassword && flags.isOn(Flag.LDAP_PASSWORD_CMD)) {
            throw new UsageException("--ldap_password_cmd needs -l");
        }
        if (flags.isOn(Flag.SSL)) {
            return;
        }
        for (Flag flag : List.of(Flag.CA_CERT, Flag.VERIFY_CERT)) {
            if (flags.isOn(flag) && flags.isOnCommandLine(flag)) {
                throw new UsageException(flag + " needs --ssl");
            } else if (flags.isOn(flag)) {
                warnings.accept(flag.longName() + " is configured, but without --ssl the connection is not encrypted");
            }
        }
        if (hasPassword && !flags.isOn(Flag.AUTH_CREDS_OK_IN_CLEAR)) {
            throw new UsageException("-l would send the password in the clear. Add --ssl, or --auth_creds_ok_in_clear");
        }
    }

    private Tls trust(Consumer<String> warnings) throws IOException {
        Optional<Path> certificates = flags.get(Flag.CA_CERT, environment::path);
        if (certificates.isPresent()) {
            return Tls.trusting(certificates.get());
        }
        if (flags.get(Flag.VERIFY_CERT, Boolean::parseBoolean).orElse(true)) {
            return Tls.trustingKnownAuthorities();
        }
        warnings.accept("the server's certificate is not checked, so anyone may pose as the server");
        return Tls.trustingAnyone();
    }

    public Kerberos kerberos() {
        return new Kerberos(
                user,
                flags.get(Flag.KERBEROS_SERVICE_NAME).orElse("impala"),
                flags.get(Flag.KERBEROS_HOST_FQDN),
                environment.variable("KRB5CCNAME"));
    }

    /** The coordinator of {@code -i}. */
    public Endpoint first() {
        return flags.get(Flag.IMPALAD, this::endpoint).orElse(endpoint("localhost"));
    }

    public Endpoint endpoint(String text) {
        return Endpoint.parse(text, isHttp ? Endpoint.HTTP_PORT : Endpoint.BINARY_PORT);
    }

    /** Each has cookies of its own. */
    public Route to(Endpoint endpoint) {
        return route(endpoint, credentials);
    }

    private Route route(Endpoint endpoint, Credentials proof) {
        Duration timeout = Duration.ofMillis(flags.number(Flag.CLIENT_CONNECT_TIMEOUT_MS, 0, CONNECT_TIMEOUT_MS));
        return new Route(endpoint, tls, proof, isHttp ? Optional.of(http()) : Optional.empty(), timeout);
    }

    private Route.Http http() {
        String cookies = flags.get(Flag.HTTP_COOKIE_NAMES).orElse("*");
        return new Route.Http(
                flags.get(Flag.HTTP_PATH, Routes::path).orElse("cliservice"),
                new Cookies(Set.copyOf(List.of(cookies.strip().split("\\s*,\\s*", -1)))),
                flags.number(Flag.CONNECT_MAX_TRIES, 1, HTTP_TRIES),
                flags.get(Flag.HTTP_SOCKET_TIMEOUT_S, Routes::seconds).orElse(Duration.ZERO),
                !flags.isOn(Flag.USE_NEW_HTTP_CONNECTION));
    }

    private static String path(String text) {
        if (!text.matches("[!-~]*")) {
            throw new IllegalArgumentException("a path has only visible ASCII characters; percent-encode others");
        }
        return text.startsWith("/") ? text.substring(1) : text;
    }

    private static Duration seconds(String text) {
        if (text.equalsIgnoreCase("none")) {
            return Duration.ZERO;
        }
        if (!text.matches("\\d{1,9}(\\.\\d*)?")) {
            throw new IllegalArgumentException("expected seconds or None, not '" + text + "'");
        }
        return Duration.ofMillis((long) Math.ceil(Double.parseDouble(text) * MILLIS_PER_SECOND));
    }
}

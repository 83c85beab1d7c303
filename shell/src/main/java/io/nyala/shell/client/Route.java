package io.nyala.shell.client;

import java.time.Duration;
import java.util.Optional;

/**
 * All that it takes to connect to a coordinator.
 *
 * @param http present if calls go over HTTP
 * @param connectTimeout for each step until a session is open; zero is for ever
 */
public record Route(
        Endpoint endpoint, Optional<Tls> tls, Credentials credentials, Optional<Http> http, Duration connectTimeout) {
    /**
     * @param cookies shared by the connections of a session, so that a balancer sends them to the same coordinator
     * @param tries how often a call is made that does no harm if it arrives twice
     * @param socketTimeout the longest wait for any reply; zero leaves that to the call
     */
    public record Http(String path, Cookies cookies, int tries, Duration socketTimeout, boolean keepsAlive) {}

    /** The binary transport, in the clear and without authentication. */
    public static Route plain(Endpoint endpoint) {
        Credentials user = new Credentials.Name(System.getProperty("user.name"));
        return new Route(endpoint, Optional.empty(), user, Optional.empty(), Duration.ofSeconds(10));
    }

    public Route with(Credentials others) {
        return new Route(endpoint, tls, others, http, connectTimeout);
    }
}

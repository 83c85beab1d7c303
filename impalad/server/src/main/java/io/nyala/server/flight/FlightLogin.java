package io.nyala.server.flight;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.nyala.daemon.security.AuthenticationException;
import io.nyala.daemon.security.Authenticator;
import io.nyala.daemon.security.HeaderCheck;
import io.nyala.daemon.security.Identity;
import io.nyala.server.client.Sessions;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;

/** Lets a call through once it is known whose it is, and adds to its answer a token, the session's cookie and warnings. */
record FlightLogin(Authenticator authenticator, Sessions sessions) implements ServerInterceptor {
    private static final String AUTHORIZATION = "authorization";
    private static final String BEARER = "Bearer ";
    private static final int MAX_WARNINGS = 3;

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        Metadata answer = new Metadata();
        try {
            Identity identity = authenticator.actingAs(
                    logIn(call, headers, answer), Headers.get(headers, "doas").orElse(""));
            FlightCaller caller = new FlightCaller(
                    identity, headers, requireNonNull(call.getAttributes().get(FlightConnection.KEY)), sessions);
            return Contexts.interceptCall(
                    Context.current().withValue(FlightCaller.KEY, caller),
                    new Answer<>(call, answer, caller),
                    headers,
                    next);
        } catch (AuthenticationException e) {
            call.close(Status.UNAUTHENTICATED.withDescription(e.getMessage()), answer);
            return new ServerCall.Listener<>() {};
        }
    }

    private Identity logIn(ServerCall<?, ?> call, Metadata headers, Metadata answer) throws AuthenticationException {
        InetSocketAddress peer =
                (InetSocketAddress) requireNonNull(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
        String address = peer.getHostString() + ":" + peer.getPort();
        String credentials = Headers.get(headers, AUTHORIZATION).orElse("");
        boolean hasToken = credentials.regionMatches(/* ignoreCase= */ true, 0, BEARER, 0, BEARER.length());
        if (hasToken && !authenticator.isRequired()) {
            return authenticator.withoutCredentials(address).claiming(nameIn(credentials.substring(BEARER.length())));
        }
        // Tokens do the job of the login's cookie here.
        HeaderCheck check = authenticator.checkHeaders(
                name -> Optional.of(credentials).filter(_ -> name.equals(AUTHORIZATION)), address);
        check.headers().stream()
                .filter(header -> !header.getKey().equalsIgnoreCase("set-cookie"))
                .forEach(header -> Headers.put(answer, header.getKey(), header.getValue()));
        return switch (check) {
            case HeaderCheck.Refused(String reason, var _) -> throw new AuthenticationException(reason);
            case HeaderCheck.Accepted(Identity identity, var _) -> {
                if (!hasToken && !credentials.isEmpty()) {
                    tokenOf(identity).ifPresent(token -> Headers.put(answer, AUTHORIZATION, BEARER + token));
                }
                yield identity;
            }
        };
    }

    /** Clients that give a name insist on a token. Where nothing is checked, it is that name. */
    private Optional<String> tokenOf(Identity identity) {
        return authenticator.isRequired()
                ? authenticator.token(identity)
                : Optional.of(URLEncoder.encode(identity.user(), UTF_8));
    }

    private static String nameIn(String token) throws AuthenticationException {
        try {
            return URLDecoder.decode(token, UTF_8);
        } catch (IllegalArgumentException _) {
            throw new AuthenticationException("the token is not this daemon's");
        }
    }

    private static final class Answer<Q, R> extends SimpleForwardingServerCall<Q, R> {
        private final Metadata ofLogin;
        private final FlightCaller caller;
        private boolean hasSentHeaders;

        Answer(ServerCall<Q, R> call, Metadata ofLogin, FlightCaller caller) {
            super(call);
            this.ofLogin = ofLogin;
            this.caller = caller;
        }

        @Override
        public void sendHeaders(Metadata headers) {
            hasSentHeaders = true;
            headers.merge(ofLogin);
            caller.cookieToSet().ifPresent(cookie -> Headers.put(headers, "set-cookie", cookie));
            super.sendHeaders(headers);
        }

        @Override
        public void close(Status status, Metadata trailers) {
            if (!hasSentHeaders) {
                sendHeaders(new Metadata());
            }
            caller.warnings().stream()
                    .limit(MAX_WARNINGS)
                    .forEach(warning -> Headers.putText(trailers, "x-nyala-warning", warning));
            super.close(status, trailers);
        }
    }
}

package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.nyala.shell.client.ClientException.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** A way to a coordinator, for one thread. It turns both kinds of failure into {@link ClientException}. */
final class Connection implements AutoCloseable {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(200);

    @FunctionalInterface
    interface Call<R> {
        R invoke(TCLIService.Client service) throws TException;
    }

    private final Route route;
    private final Wire wire;
    private @Nullable String loss;

    Connection(Route route) throws ClientException {
        this.route = route;
        Line line;
        try {
            line = Line.open(route);
        } catch (IOException e) {
            throw cannotConnect(Kind.UNREACHABLE, reason(e), e);
        }
        try {
            wire = route.http().isPresent()
                    ? new HttpWire(line, route, route.http().get())
                    : BinaryWire.over(line, route);
        } catch (IOException e) {
            line.close();
            throw cannotConnect(Kind.LOST, reason(e), e);
        }
    }

    /** Another connection to the same coordinator, for use while this one waits. */
    Connection another() throws ClientException {
        return new Connection(route);
    }

    /** Makes the first call, whose failure shows that the two sides do not agree on how to talk. */
    <R> R greet(Call<R> call, Function<R, @Nullable TStatus> status) throws ClientException {
        try {
            return checked(attempt(call, route.connectTimeout(), tries()), status);
        } catch (TException | IOException e) {
            String hint = denial(e).isPresent() ? "" : ". Do the port, --protocol, --ssl, -l and -k suit the server?";
            throw cannotConnect(Kind.LOST, reason(e) + hint, e);
        }
    }

    /** Makes a call that a healthy server answers promptly, and that may arrive twice. */
    <R> R call(Call<R> call, Function<R, @Nullable TStatus> status) throws ClientException {
        return checked(invoke(call, REPLY_TIMEOUT, tries()), status);
    }

    /**
     * Makes a call that must not be repeated, and may take as long as the statement does. TCP keep-alive notices a
     * server that has vanished.
     */
    <R> R callOnce(Call<R> call, Function<R, @Nullable TStatus> status) throws ClientException {
        return checked(invoke(call, Duration.ZERO, 1), status);
    }

    private int tries() {
        return route.http().isPresent() ? route.http().get().tries() : 1;
    }

    private <R> R invoke(Call<R> call, Duration timeout, int tries) throws ClientException {
        if (loss != null) {
            throw new ClientException(Kind.LOST, loss, new EOFException());
        }
        try {
            return attempt(call, timeout, tries);
        } catch (TException | IOException e) {
            if (e instanceof TApplicationException refusal
                    && refusal.getType() == TApplicationException.UNKNOWN_METHOD) {
                throw new ClientException(Kind.REFUSED, "the server lacks a call: " + reason(e), e);
            }
            close();
            loss = "lost the connection to " + route.endpoint() + ": " + reason(e);
            throw new ClientException(Kind.LOST, loss, e);
        }
    }

    private <R> R attempt(Call<R> call, Duration timeout, int tries) throws TException, IOException {
        for (int tried = 1; ; tried++) {
            try {
                // Strict, or the first letters of some other protocol's answer would be taken for a length.
                return call.invoke(new TCLIService.Client(new TBinaryProtocol(wire.forCall(timeout), true, true)));
            } catch (TTransportException e) {
                if (tried >= tries || denial(e).isPresent() || e.getCause() instanceof SocketTimeoutException) {
                    throw e;
                }
                pause(RETRY_PAUSE.multipliedBy(tried - 1));
            }
        }
    }

    private static void pause(Duration time) throws InterruptedIOException {
        try {
            Thread.sleep(time);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private static <R> R checked(R reply, Function<R, @Nullable TStatus> statusOf) throws ClientException {
        TStatus status = requireNonNull(statusOf.apply(reply));
        TStatusCode code = status.getStatusCode();
        if (code == TStatusCode.ERROR_STATUS || code == TStatusCode.INVALID_HANDLE_STATUS) {
            throw new ClientException(requireNonNullElse(status.getErrorMessage(), code.name()));
        }
        return reply;
    }

    private ClientException cannotConnect(Kind kind, String reason, Exception cause) {
        return new ClientException(kind, "cannot connect to " + route.endpoint() + ": " + reason, cause);
    }

    private static Optional<Throwable> denial(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(Denial.class::isInstance)
                .findFirst();
    }

    /** A denial explains itself. Of other failures, the innermost says most. */
    static String reason(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof Denial) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return switch (cause) {
            case UnknownHostException _ -> "unknown host";
            case TProtocolException _ -> "the answer is not HiveServer2's";
            case TTransportException e
            when e.getType() == TTransportException.END_OF_FILE -> "the server closed the connection";
            default -> requireNonNullElse(cause.getMessage(), cause.toString());
        };
    }

    @Override
    public void close() {
        wire.close();
    }
}

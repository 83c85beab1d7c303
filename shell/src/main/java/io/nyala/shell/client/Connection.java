package io.nyala.shell.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.UnknownHostException;
import java.time.Duration;
import java.util.function.Function;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TStatus;
import org.apache.hive.service.rpc.thrift.TStatusCode;
import org.apache.thrift.TConfiguration;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/** One socket to a coordinator, for one thread. It turns both kinds of failure into {@link ClientException}. */
final class Connection implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(60);

    @FunctionalInterface
    interface Call<R> {
        R invoke(TCLIService.Client service) throws TException;
    }

    private final Endpoint endpoint;
    private final TSocket socket;
    private final TCLIService.Client service;

    Connection(Endpoint endpoint) throws ClientException {
        this.endpoint = endpoint;
        try {
            TConfiguration limits =
                    TConfiguration.custom().setMaxMessageSize(Integer.MAX_VALUE).build();
            socket = new TSocket(limits, endpoint.host(), endpoint.port(), 0, (int) CONNECT_TIMEOUT.toMillis());
            socket.open();
        } catch (TTransportException e) {
            throw new ClientException("cannot connect to " + endpoint + ": " + reason(e), e);
        }
        service = new TCLIService.Client(new TBinaryProtocol(socket));
    }

    Endpoint endpoint() {
        return endpoint;
    }

    /** Makes a call that a healthy server answers promptly. */
    <R> R call(Call<R> call, Function<R, @Nullable TStatus> status) throws ClientException {
        return invoke(call, status, REPLY_TIMEOUT);
    }

    /** Makes a call that may take as long as the statement does. TCP keep-alive notices a server that has vanished. */
    <R> R callAndWait(Call<R> call, Function<R, @Nullable TStatus> status) throws ClientException {
        return invoke(call, status, Duration.ZERO);
    }

    private <R> R invoke(Call<R> call, Function<R, @Nullable TStatus> statusOf, Duration timeout)
            throws ClientException {
        R reply;
        try {
            socket.setSocketTimeout((int) timeout.toMillis());
            reply = call.invoke(service);
        } catch (TException e) {
            socket.close();
            throw new ClientException("lost the connection to " + endpoint + ": " + reason(e), e);
        }
        TStatus status = requireNonNull(statusOf.apply(reply));
        TStatusCode code = status.getStatusCode();
        if (code == TStatusCode.ERROR_STATUS || code == TStatusCode.INVALID_HANDLE_STATUS) {
            throw new ClientException(requireNonNullElse(status.getErrorMessage(), code.name()));
        }
        return reply;
    }

    private static String reason(TException failure) {
        Throwable cause = requireNonNullElse(failure.getCause(), failure);
        return cause instanceof UnknownHostException
                ? "unknown host"
                : requireNonNullElse(cause.getMessage(), cause.toString());
    }

    @Override
    public void close() {
        socket.close();
    }
}

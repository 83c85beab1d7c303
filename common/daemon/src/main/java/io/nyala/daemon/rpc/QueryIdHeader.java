package io.nyala.daemon.rpc;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ClientInterceptor;
import io.grpc.ForwardingClientCall.SimpleForwardingClientCall;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Takes the id of the statement that a thread works for along on its calls, into the log of the daemon that serves them. */
public final class QueryIdHeader implements ClientInterceptor, ServerInterceptor {
    private static final Logger log = LoggerFactory.getLogger(QueryIdHeader.class);

    /** Of the logger's context, where {@code QueryTag} keeps the id. */
    public static final String LOG_KEY = "query_id";

    private static final Metadata.Key<String> HEADER = Metadata.Key.of("query-id", Metadata.ASCII_STRING_MARSHALLER);
    private static final Pattern ID = Pattern.compile("[0-9a-f]{16}:[0-9a-f]{16}");

    @Override
    public <Q, R> ClientCall<Q, R> interceptCall(MethodDescriptor<Q, R> method, CallOptions options, Channel next) {
        String id = MDC.get(LOG_KEY);
        ClientCall<Q, R> call = next.newCall(method, options);
        if (id == null) {
            return call;
        }
        return new SimpleForwardingClientCall<>(call) {
            @Override
            public void start(ClientCall.Listener<R> responses, Metadata headers) {
                headers.put(HEADER, id);
                super.start(responses, headers);
            }
        };
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        String id = headers.get(HEADER);
        if (id == null || !ID.matcher(id).matches()) {
            return next.startCall(call, headers);
        }
        try (var _ = MDC.putCloseable(LOG_KEY, id)) {
            log.debug("Serving {}", call.getMethodDescriptor().getFullMethodName());
            return new Tagged<>(id, next.startCall(call, headers));
        }
    }

    /** Each event of a call may come on another thread. */
    private static final class Tagged<Q> extends ServerCall.Listener<Q> {
        private final String id;
        private final ServerCall.Listener<Q> handler;

        Tagged(String id, ServerCall.Listener<Q> handler) {
            this.id = id;
            this.handler = handler;
        }

        @Override
        public void onMessage(Q message) {
            run(() -> handler.onMessage(message));
        }

        @Override
        public void onHalfClose() {
            run(handler::onHalfClose);
        }

        @Override
        public void onCancel() {
            run(handler::onCancel);
        }

        @Override
        public void onComplete() {
            run(handler::onComplete);
        }

        @Override
        public void onReady() {
            run(handler::onReady);
        }

        private void run(Runnable event) {
            try (var _ = MDC.putCloseable(LOG_KEY, id)) {
                event.run();
            }
        }
    }
}

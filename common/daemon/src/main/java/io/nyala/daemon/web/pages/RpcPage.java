package io.nyala.daemon.web.pages;

import static java.util.Objects.requireNonNull;

import io.grpc.BindableService;
import io.grpc.Context;
import io.grpc.ForwardingServerCall;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the gRPC calls that this daemon serves, and shows them. */
public final class RpcPage implements Page {
    private record Method(String name, Timer calls, Counter failures, AtomicInteger open) {}

    private final MeterRegistry metrics;
    private final Map<String, Method> methods = new ConcurrentSkipListMap<>();

    public RpcPage(MeterRegistry metrics) {
        this.metrics = metrics;
    }

    /** The same service, with its calls counted. */
    public BindableService counting(BindableService service) {
        ServerServiceDefinition definition = service.bindService();
        definition
                .getMethods()
                .forEach(method ->
                        methods.computeIfAbsent(method.getMethodDescriptor().getFullMethodName(), this::register));
        return () -> ServerInterceptors.intercept(definition, new Counting());
    }

    private Method register(String name) {
        return new Method(
                name,
                Timer.builder("rpc.server.calls")
                        .description("Calls from other daemons that have ended")
                        .tag("method", name)
                        .register(metrics),
                Counter.builder("rpc.server.failures")
                        .description("Those that ended with an error status")
                        .tag("method", name)
                        .register(metrics),
                new AtomicInteger());
    }

    @Override
    public View answer(Visit visit) {
        return new View("Remote calls")
                .lead(
                        "What other daemons have asked of this one. A stream counts as one call, for as long as it is open.")
                .liveEvery(2)
                .add(new Table<>("methods", methods.values())
                        .column("name", "Method", method -> Cell.code(method.name()))
                        .column(
                                "in_flight",
                                "Open",
                                method -> Cell.number(method.open().get()))
                        .column(
                                "count",
                                "Ended",
                                method -> Cell.number(method.calls().count()))
                        .column(
                                "failures",
                                "Failed",
                                method -> Cell.number((long) method.failures().count()))
                        .column(
                                "mean_ms",
                                "Mean time",
                                method -> time(method.calls().mean(TimeUnit.NANOSECONDS)))
                        .column(
                                "recent_max_ms",
                                "Longest recently",
                                method -> time(method.calls().max(TimeUnit.NANOSECONDS))));
    }

    private static Cell time(double nanos) {
        return nanos > 0 ? Cell.duration(Duration.ofNanos((long) nanos)) : Cell.NONE;
    }

    private final class Counting implements ServerInterceptor {
        @Override
        public <Q, A> ServerCall.Listener<Q> interceptCall(
                ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
            Method method =
                    requireNonNull(methods.get(call.getMethodDescriptor().getFullMethodName()));
            long start = System.nanoTime();
            ServerCall<Q, A> watched = new ForwardingServerCall.SimpleForwardingServerCall<>(call) {
                @Override
                public void close(Status status, Metadata trailers) {
                    if (!status.isOk() && status.getCode() != Status.Code.CANCELLED) {
                        method.failures().increment();
                    }
                    super.close(status, trailers);
                }
            };
            method.open().incrementAndGet();
            // A call's context is cancelled when the call ends, however it does.
            Context.current()
                    .addListener(
                            _ -> {
                                method.open().decrementAndGet();
                                method.calls().record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
                            },
                            Runnable::run);
            return next.startCall(watched, headers);
        }
    }
}

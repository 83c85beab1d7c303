package io.nyala.server.executor;

import io.grpc.Channel;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.rpc.Channels;
import io.nyala.exec.fragment.FragmentContext;
import io.nyala.exec.fragment.FragmentInstance;
import io.nyala.proto.ExecutorProto.Assignment;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.server.exchange.ExchangeService;
import io.nyala.server.membership.Backends;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** What all queries on this host share. Every impalad has one, since a coordinator runs fragments too. */
public final class LocalExecutor {
    private final MemoryTracker memory;
    private final Function<FragmentContext, FragmentInstance> launcher;
    private final Channels channels;
    private final ExchangeService exchange = new ExchangeService();
    private final AtomicInteger runningFragments = new AtomicInteger();

    /** {@code launcher} starts an instance on this host's worker threads. */
    public LocalExecutor(
            MemoryTracker memory,
            Function<FragmentContext, FragmentInstance> launcher,
            Channels channels,
            MeterRegistry metrics) {
        this.memory = memory;
        this.launcher = launcher;
        this.channels = channels;
        Gauge.builder("memory.reserved.bytes", memory::used).register(metrics);
        Gauge.builder("memory.limit.bytes", memory::limit).register(metrics);
        Gauge.builder("executor.fragments.running", runningFragments::get).register(metrics);
        Gauge.builder("executor.queries.running", exchange::queryCount).register(metrics);
    }

    public ExchangeService exchange() {
        return exchange;
    }

    MemoryTracker queryMemory(Assignment assignment) {
        long limit = assignment.getOptions().getMemoryLimit();
        String name = "the query on " + Backends.name(assignment.getHosts(assignment.getSelf()));
        return limit > 0 ? memory.child(name + " (MEM_LIMIT)", limit) : memory.child(name);
    }

    Channel channelTo(Backend host) {
        return channels.to(Backends.address(host));
    }

    FragmentInstance launch(FragmentContext context) {
        FragmentInstance instance = launcher.apply(context);
        runningFragments.incrementAndGet();
        var _ = instance.done().whenComplete((_, _) -> runningFragments.decrementAndGet());
        return instance;
    }
}

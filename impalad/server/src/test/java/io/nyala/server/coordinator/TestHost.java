package io.nyala.server.coordinator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.rpc.Address;
import io.nyala.daemon.rpc.Channels;
import io.nyala.daemon.rpc.RpcServer;
import io.nyala.daemon.statestore.TopicUpdate;
import io.nyala.exec.fragment.FragmentContext;
import io.nyala.exec.fragment.FragmentInstance;
import io.nyala.exec.pipeline.WorkerPool;
import io.nyala.exec.scan.ScanServices;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.server.executor.ExecutorRpcService;
import io.nyala.server.executor.Liveness;
import io.nyala.server.executor.LocalExecutor;
import io.nyala.server.membership.Backends;
import io.nyala.server.membership.Membership;
import io.nyala.storage.io.IoSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** The back half of an impalad, with a real gRPC server and real operators. */
final class TestHost implements AutoCloseable {
    final List<FragmentContext> started = new CopyOnWriteArrayList<>();
    final Backend self;
    final Membership membership;
    final Coordinator coordinator;
    final Liveness liveness;

    private final MeterRegistry metrics = new SimpleMeterRegistry();
    private final Channels channels = new Channels();
    private final WorkerPool workers = new WorkerPool(2);
    private final RpcServer server;

    TestHost(boolean isExecutor, long memoryLimit, Duration peerTimeout) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        ScanServices scans = new ScanServices(FileSystems.fromEnvironment(), loopback, IoSettings.DEFAULT);
        LocalExecutor executor = new LocalExecutor(
                MemoryTracker.root("the daemon", memoryLimit),
                List.of(),
                context -> {
                    started.add(context);
                    return FragmentInstance.start(context, workers, scans);
                },
                channels,
                metrics);
        liveness = new Liveness(peerTimeout);
        server = new RpcServer(
                new InetSocketAddress(loopback, 0),
                List.of(new ExecutorRpcService(executor, liveness), executor.exchange()));
        self = Backends.describe(new Address(loopback.getHostAddress(), server.port()), true, isExecutor);
        membership = new Membership(self, Duration.ofSeconds(15), InstantSource.system());
        coordinator = new Coordinator(membership, executor, channels, liveness, metrics);
    }

    void meet(Backend other) {
        membership.apply(new TopicUpdate(false, Map.of(Backends.name(other), other.toByteString()), Set.of()));
    }

    double gauge(String name) {
        return metrics.get(name).gauge().value();
    }

    void awaitIdle() {
        await().pollInterval(Duration.ofMillis(10))
                .untilAsserted(() -> assertThat(List.of(
                                "memory.reserved.bytes", "executor.fragments.running", "executor.queries.running"))
                        .allSatisfy(name -> assertThat(gauge(name)).as(name).isZero()));
    }

    /** Drops every connection without a word, as a killed process does. */
    void disconnect() {
        channels.close();
        server.close();
    }

    @Override
    public void close() {
        disconnect();
        liveness.close();
        workers.close();
    }
}

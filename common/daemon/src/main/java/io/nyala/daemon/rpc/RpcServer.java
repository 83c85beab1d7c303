package io.nyala.daemon.rpc;

import io.grpc.BindableService;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** A gRPC server whose handlers run on virtual threads, and so may block. */
public final class RpcServer implements AutoCloseable {
    static final Executor CALLBACKS = task -> Thread.ofVirtual().name("rpc").start(task);

    /** A plan or a table's metadata grows with the number of files, far beyond gRPC's default. */
    static final int MAX_MESSAGE_BYTES = Integer.MAX_VALUE;

    /** Fixed, since a window that gRPC tunes would let a stream hold ever more memory that no query has reserved. */
    static final int WINDOW_BYTES = 1 << 20;

    /** How often a quiet connection is probed, so that its calls fail when the network between two peers is cut. */
    static final Duration KEEP_ALIVE = Duration.ofSeconds(10);

    private static final Duration GRACE = Duration.ofMillis(200);

    private final Server server;

    public RpcServer(InetSocketAddress address, List<BindableService> services) throws IOException {
        NettyServerBuilder builder = NettyServerBuilder.forAddress(address, InsecureServerCredentials.create())
                .executor(CALLBACKS)
                .maxInboundMessageSize(MAX_MESSAGE_BYTES)
                .keepAliveTime(KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
                .permitKeepAliveTime(KEEP_ALIVE.toSeconds() / 2, TimeUnit.SECONDS)
                .permitKeepAliveWithoutCalls(true)
                .flowControlWindow(WINDOW_BYTES);
        services.forEach(builder::addService);
        server = builder.build().start();
    }

    public int port() {
        return server.getPort();
    }

    /** Gives the calls in flight a moment to finish, and then cuts them off. */
    @Override
    public void close() {
        try {
            if (!server.shutdown().awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
                server.shutdownNow().awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            server.shutdownNow();
            Thread.currentThread().interrupt();
        }
    }
}

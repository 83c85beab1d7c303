package io.nyala.daemon.rpc;

import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientCall;
import io.grpc.ConnectivityState;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.nyala.daemon.tls.MutualTls;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** One shared connection to each peer. */
public final class Channels implements AutoCloseable {
    private final Map<Address, ManagedChannel> open = new ConcurrentHashMap<>();
    private final Optional<SslContext> tls;

    /** Without TLS. */
    public Channels() {
        this(Optional.empty());
    }

    public Channels(Optional<MutualTls> tls) {
        this.tls = tls.map(RpcTls::toPeers);
    }

    /**
     * A channel that may be kept for good. A call fails at once if the peer is down, and the first call after the peer
     * is back succeeds.
     */
    public Channel to(Address peer) {
        return new Redialling(open.computeIfAbsent(peer, this::connect));
    }

    private ManagedChannel connect(Address peer) {
        NettyChannelBuilder builder = NettyChannelBuilder.forAddress(peer.host(), peer.port());
        return tls.map(builder::sslContext)
                .orElseGet(builder::usePlaintext)
                .executor(RpcServer.CALLBACKS)
                .maxInboundMessageSize(RpcServer.MAX_MESSAGE_BYTES)
                .flowControlWindow(RpcServer.WINDOW_BYTES)
                .keepAliveTime(RpcServer.KEEP_ALIVE.toSeconds(), TimeUnit.SECONDS)
                .proxyDetector(_ -> null)
                .disableServiceConfigLookUp()
                .disableRetry()
                .intercept(new QueryIdHeader())
                .build();
    }

    @Override
    public void close() {
        open.values().forEach(ManagedChannel::shutdownNow);
    }

    /** Skips gRPC's back-off, which would keep a restarted peer out of reach for up to two minutes. */
    private static final class Redialling extends Channel {
        private final ManagedChannel channel;

        Redialling(ManagedChannel channel) {
            this.channel = channel;
        }

        @Override
        public <Q, R> ClientCall<Q, R> newCall(MethodDescriptor<Q, R> method, CallOptions options) {
            if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
                channel.enterIdle();
            }
            return channel.newCall(method, options);
        }

        @Override
        public String authority() {
            return channel.authority();
        }
    }
}

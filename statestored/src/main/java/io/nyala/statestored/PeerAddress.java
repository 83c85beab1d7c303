package io.nyala.statestored;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.nyala.daemon.rpc.Address;
import java.net.InetSocketAddress;

/** Tells a call's handler where the call comes from. */
final class PeerAddress implements ServerInterceptor {
    private static final Context.Key<String> KEY = Context.keyWithDefault("peer", "");

    static String current() {
        return KEY.get();
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        String peer = call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR) instanceof InetSocketAddress address
                ? new Address(address.getHostString(), address.getPort()).toString()
                : "";
        return Contexts.interceptCall(Context.current().withValue(KEY, peer), call, headers, next);
    }
}

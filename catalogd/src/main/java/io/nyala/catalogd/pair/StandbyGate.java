package io.nyala.catalogd.pair;

import io.grpc.BindableService;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.Status;

/** Refuses every call while this catalogd stands by. */
public record StandbyGate(Role role) implements ServerInterceptor {
    public BindableService before(BindableService service) {
        return () -> ServerInterceptors.intercept(service, this);
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        if (role.isActive()) {
            return next.startCall(call, headers);
        }
        call.close(Status.UNAVAILABLE.withDescription("it is standing by"), new Metadata());
        return new ServerCall.Listener<>() {};
    }
}

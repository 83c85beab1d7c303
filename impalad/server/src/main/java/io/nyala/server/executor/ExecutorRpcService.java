package io.nyala.server.executor;

import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.nyala.proto.ExecutorGrpc;
import io.nyala.proto.ExecutorProto.CoordinatorMessage;
import io.nyala.proto.ExecutorProto.ExecutorMessage;

/** Takes work from coordinators in other processes. */
public final class ExecutorRpcService extends ExecutorGrpc.ExecutorImplBase {
    private final LocalExecutor executor;
    private final Liveness liveness;

    public ExecutorRpcService(LocalExecutor executor, Liveness liveness) {
        this.executor = executor;
        this.liveness = liveness;
    }

    @Override
    public StreamObserver<CoordinatorMessage> execute(StreamObserver<ExecutorMessage> responses) {
        return new CoordinatorLink(executor, liveness, (ServerCallStreamObserver<ExecutorMessage>) responses);
    }
}

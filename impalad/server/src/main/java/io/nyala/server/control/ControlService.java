package io.nyala.server.control;

import io.grpc.stub.StreamObserver;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.ControlGrpc;
import io.nyala.proto.ControlProto.KillRequest;
import io.nyala.proto.ControlProto.KillResponse;
import io.nyala.proto.ControlProto.ShutDownRequest;
import io.nyala.proto.ControlProto.ShutDownResponse;
import io.nyala.server.statement.Execution;
import io.nyala.server.statement.OpenStatements;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes the orders of coordinators. */
public final class ControlService extends ControlGrpc.ControlImplBase {
    private final OpenStatements statements;
    private final Supplier<GracefulShutdown> shutdown;

    /** The shutdown needs the port that this is served on, so it comes later. */
    public ControlService(OpenStatements statements, Supplier<GracefulShutdown> shutdown) {
        this.statements = statements;
        this.shutdown = shutdown;
    }

    @Override
    public void kill(KillRequest request, StreamObserver<KillResponse> response) {
        Optional<Execution> statement = statements
                .find(request.getQueryId())
                .filter(found -> !request.hasOnlyOfUser()
                        || found.status().submission().user().equals(request.getOnlyOfUser()));
        statement.ifPresent(
                found -> found.stop(new NyalaException(ErrorCode.CANCELLED, "the statement was ended by KILL QUERY")));
        response.onNext(
                KillResponse.newBuilder().setFound(statement.isPresent()).build());
        response.onCompleted();
    }

    @Override
    public void shutDown(ShutDownRequest request, StreamObserver<ShutDownResponse> response) {
        String status = shutdown.get()
                .begin(
                        request.hasDeadlineSeconds()
                                ? Optional.of(Duration.ofSeconds(request.getDeadlineSeconds()))
                                : Optional.empty());
        response.onNext(ShutDownResponse.newBuilder().setStatus(status).build());
        response.onCompleted();
    }
}

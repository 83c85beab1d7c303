package io.nyala.server.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.client.ClientStatement;
import io.nyala.server.client.Handle;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.flight.impl.FlightServiceGrpc;
import org.apache.arrow.flight.sql.impl.FlightSql.TicketStatementQuery;
import org.apache.arrow.vector.types.pojo.Schema;

/** Flight's calls. GetFlightInfo starts a statement, and gives one ticket with which DoGet fetches its rows, once. */
final class FlightService extends FlightServiceGrpc.FlightServiceImplBase {
    private static final long UNKNOWN = -1;

    /** Two streams of one statement would each get a part of its rows. */
    private final Set<ClientStatement> beingSent = ConcurrentHashMap.newKeySet();

    /** The credentials are in the headers, which {@link FlightLogin} has checked and answered. */
    @Override
    public StreamObserver<Flight.HandshakeRequest> handshake(StreamObserver<Flight.HandshakeResponse> responses) {
        return new FirstMessage<>(responses, _ -> Flight.HandshakeResponse.getDefaultInstance());
    }

    @Override
    public void getFlightInfo(Flight.FlightDescriptor request, StreamObserver<Flight.FlightInfo> responses) {
        Failures.answer(responses, () -> responses.onNext(start(request)));
    }

    /** The first answer is the last. */
    @Override
    public void pollFlightInfo(Flight.FlightDescriptor request, StreamObserver<Flight.PollInfo> responses) {
        Failures.answer(
                responses,
                () -> responses.onNext(
                        Flight.PollInfo.newBuilder().setInfo(start(request)).build()));
    }

    private static Flight.FlightInfo start(Flight.FlightDescriptor request)
            throws InterruptedException, InvalidProtocolBufferException {
        FlightStatement statement = Commands.start(request, FlightCaller.current());
        Schema schema = statement.awaitPlan();
        Handle handle = statement.held().handle();
        TicketStatementQuery ticket = TicketStatementQuery.newBuilder()
                .setStatementHandle(ByteString.copyFrom(handle.toBytes()))
                .build();
        return Flight.FlightInfo.newBuilder()
                .setSchema(Commands.encode(schema))
                .setFlightDescriptor(request)
                .addEndpoint(Flight.FlightEndpoint.newBuilder()
                        .setTicket(Flight.Ticket.newBuilder()
                                .setTicket(Any.pack(ticket).toByteString())))
                .setTotalRecords(UNKNOWN)
                .setTotalBytes(UNKNOWN)
                .setOrdered(true)
                .setAppMetadata(ByteString.copyFromUtf8(handle.publicId()))
                .build();
    }

    @Override
    public void getSchema(Flight.FlightDescriptor request, StreamObserver<Flight.SchemaResult> responses) {
        Failures.answer(
                responses,
                () -> responses.onNext(Flight.SchemaResult.newBuilder()
                        .setSchema(Commands.encode(Commands.schemaOf(request, FlightCaller.current())))
                        .build()));
    }

    @Override
    public void doGet(Flight.Ticket ticket, StreamObserver<Flight.FlightData> responses) {
        var _ = Failures.attempt(responses, () -> {
            ClientStatement statement = Commands.statementOf(ticket, FlightCaller.current());
            if (!beingSent.add(statement)) {
                throw new NyalaException(ErrorCode.INVALID_HANDLE, "the rows of this ticket are being fetched already");
            }
            new ResultStream(new FlightStatement(statement), (ServerCallStreamObserver<Flight.FlightData>) responses)
                    .start(() -> {
                        statement.close();
                        beingSent.remove(statement);
                    });
        });
    }

    @Override
    public StreamObserver<Flight.FlightData> doPut(StreamObserver<Flight.PutResult> responses) {
        return new FirstMessage<>(
                responses, first -> Commands.update(first.getFlightDescriptor(), FlightCaller.current()));
    }

    @Override
    public void doAction(Flight.Action action, StreamObserver<Flight.Result> responses) {
        Failures.answer(
                responses,
                () -> Action.named(action.getType())
                        .run(action.getBody(), FlightCaller.current())
                        .ifPresent(result -> responses.onNext(Flight.Result.newBuilder()
                                .setBody(result.toByteString())
                                .build())));
    }

    @Override
    public void listActions(Flight.Empty request, StreamObserver<Flight.ActionType> responses) {
        Failures.answer(
                responses,
                () -> Stream.of(Action.values()).map(Action::describe).forEach(responses::onNext));
    }
}

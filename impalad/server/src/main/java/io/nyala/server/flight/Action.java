package io.nyala.server.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import io.nyala.server.statement.Execution;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.flight.sql.impl.FlightSql;

/** What DoAction can do. Flight SQL's own messages are packed into an Any, and those of plain Flight are not. */
enum Action {
    CREATE_PREPARED_STATEMENT(
            "CreatePreparedStatement", "Gives the columns of a statement, and a handle to run it by."),
    CLOSE_PREPARED_STATEMENT("ClosePreparedStatement", "Does nothing, since a handle holds nothing."),
    CANCEL_FLIGHT_INFO("CancelFlightInfo", "Cancels a query."),
    SET_SESSION_OPTIONS("SetSessionOptions", "Sets query options, and the current database as `schema`."),
    GET_SESSION_OPTIONS("GetSessionOptions", "Gives the same."),
    CLOSE_SESSION("CloseSession", "Closes the session, and cancels its queries.");

    private final String type;
    private final String description;

    Action(String type, String description) {
        this.type = type;
        this.description = description;
    }

    static Action named(String type) {
        return Stream.of(values())
                .filter(action -> action.type.equals(type))
                .findAny()
                .orElseThrow(() -> Failures.unsupported("action " + type));
    }

    Flight.ActionType describe() {
        return Flight.ActionType.newBuilder()
                .setType(type)
                .setDescription(description)
                .build();
    }

    Optional<Message> run(ByteString body, FlightCaller caller)
            throws InvalidProtocolBufferException, InterruptedException {
        return switch (this) {
            case CREATE_PREPARED_STATEMENT -> Optional.of(Any.pack(prepare(body, caller)));
            case CLOSE_PREPARED_STATEMENT -> Optional.empty();
            case CANCEL_FLIGHT_INFO ->
                Optional.of(
                        cancel(Flight.CancelFlightInfoRequest.parseFrom(body).getInfo(), caller));
            case SET_SESSION_OPTIONS ->
                Optional.of(SessionOptions.set(Flight.SetSessionOptionsRequest.parseFrom(body), caller.session()));
            case GET_SESSION_OPTIONS ->
                Optional.of(SessionOptions.of(caller.session().state()));
            case CLOSE_SESSION -> {
                caller.closeSession();
                yield Optional.of(Flight.CloseSessionResult.newBuilder()
                        .setStatus(Flight.CloseSessionResult.Status.CLOSED)
                        .build());
            }
        };
    }

    private static Message prepare(ByteString body, FlightCaller caller)
            throws InvalidProtocolBufferException, InterruptedException {
        FlightSql.ActionCreatePreparedStatementRequest request =
                Any.parseFrom(body).unpack(FlightSql.ActionCreatePreparedStatementRequest.class);
        String sql = Commands.outsideTransactions(request.getQuery(), request.getTransactionId());
        return FlightSql.ActionCreatePreparedStatementResult.newBuilder()
                .setDatasetSchema(Commands.encode(Commands.schemaOf(sql, caller)))
                .setPreparedStatementHandle(ByteString.copyFromUtf8(sql))
                .build();
    }

    /** A change is done before its client has anything to cancel it by. */
    private static Message cancel(Flight.FlightInfo info, FlightCaller caller) throws InvalidProtocolBufferException {
        Flight.Ticket ticket = info.getEndpointCount() == 0
                ? Flight.Ticket.getDefaultInstance()
                : info.getEndpoint(0).getTicket();
        Execution execution = Commands.statementOf(ticket, caller).execution();
        boolean isQuery = execution.kind() == Execution.Kind.READ;
        if (isQuery) {
            execution.cancel();
        }
        return Flight.CancelFlightInfoResult.newBuilder()
                .setStatus(
                        isQuery
                                ? Flight.CancelStatus.CANCEL_STATUS_CANCELLED
                                : Flight.CancelStatus.CANCEL_STATUS_NOT_CANCELLABLE)
                .build();
    }
}

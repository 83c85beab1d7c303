package io.nyala.server.flight;

import com.google.protobuf.Any;
import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.client.ClientSession;
import io.nyala.server.client.ClientStatement;
import io.nyala.server.profile.QueryStatus;
import java.util.Optional;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.flight.sql.impl.FlightSql;
import org.apache.arrow.vector.types.pojo.Schema;

/** Flight SQL's commands, as statements. The handle of a prepared statement is its text, so the server keeps nothing. */
final class Commands {
    private Commands() {}

    static FlightStatement start(Flight.FlightDescriptor descriptor, FlightCaller caller)
            throws InvalidProtocolBufferException {
        Any command = commandOf(descriptor);
        Optional<String> sql = queryOf(command);
        if (sql.isPresent()) {
            return FlightStatement.execute(sql.get(), caller);
        }
        CatalogCommand request = CatalogCommand.of(command);
        ClientStatement statement = caller.session().describe(request::answer);
        statement.attach(request.schema());
        return new FlightStatement(statement);
    }

    static Schema schemaOf(Flight.FlightDescriptor descriptor, FlightCaller caller)
            throws InvalidProtocolBufferException, InterruptedException {
        Any command = commandOf(descriptor);
        Optional<String> sql = queryOf(command);
        return sql.isPresent()
                ? schemaOf(sql.get(), caller)
                : CatalogCommand.of(command).schema();
    }

    /** Changes nothing. A statement that would has no columns, by which drivers know to send it as an update. */
    static Schema schemaOf(String sql, FlightCaller caller) throws InterruptedException {
        ClientSession session = caller.session();
        FlightStatement statement = FlightStatement.start(sql, () -> session.prepare(sql));
        try (ClientStatement _ = statement.held()) {
            return statement.awaitSchema();
        }
    }

    static Flight.PutResult update(Flight.FlightDescriptor descriptor, FlightCaller caller)
            throws InvalidProtocolBufferException, InterruptedException {
        FlightStatement statement = FlightStatement.execute(updateOf(commandOf(descriptor)), caller);
        try (ClientStatement _ = statement.held()) {
            var _ = statement.awaitSchema();
            caller.warn(statement.execution().warnings());
            // Not -1 for "unknown": JDBC's driver takes that for a query, and runs the statement again.
            long rows = statement
                    .execution()
                    .status()
                    .written()
                    .map(QueryStatus.Written::rows)
                    .orElse(0L);
            return Flight.PutResult.newBuilder()
                    .setAppMetadata(FlightSql.DoPutUpdateResult.newBuilder()
                            .setRecordCount(rows)
                            .build()
                            .toByteString())
                    .build();
        }
    }

    static ClientStatement statementOf(Flight.Ticket ticket, FlightCaller caller)
            throws InvalidProtocolBufferException {
        return caller.statement(Any.parseFrom(ticket.getTicket())
                .unpack(FlightSql.TicketStatementQuery.class)
                .getStatementHandle());
    }

    static ByteString encode(Schema schema) {
        return ByteString.copyFrom(schema.serializeAsMessage());
    }

    private static Any commandOf(Flight.FlightDescriptor descriptor) throws InvalidProtocolBufferException {
        if (descriptor.getType() != Flight.FlightDescriptor.DescriptorType.CMD) {
            throw Failures.unsupported("paths: send a command");
        }
        return Any.parseFrom(descriptor.getCmd());
    }

    private static Optional<String> queryOf(Any command) throws InvalidProtocolBufferException {
        if (command.is(FlightSql.CommandStatementQuery.class)) {
            FlightSql.CommandStatementQuery query = command.unpack(FlightSql.CommandStatementQuery.class);
            return Optional.of(outsideTransactions(query.getQuery(), query.getTransactionId()));
        }
        return command.is(FlightSql.CommandPreparedStatementQuery.class)
                ? Optional.of(command.unpack(FlightSql.CommandPreparedStatementQuery.class)
                        .getPreparedStatementHandle()
                        .toStringUtf8())
                : Optional.empty();
    }

    private static String updateOf(Any command) throws InvalidProtocolBufferException {
        if (command.is(FlightSql.CommandStatementUpdate.class)) {
            FlightSql.CommandStatementUpdate update = command.unpack(FlightSql.CommandStatementUpdate.class);
            return outsideTransactions(update.getQuery(), update.getTransactionId());
        } else if (command.is(FlightSql.CommandPreparedStatementUpdate.class)) {
            return command.unpack(FlightSql.CommandPreparedStatementUpdate.class)
                    .getPreparedStatementHandle()
                    .toStringUtf8();
        }
        throw command.is(FlightSql.CommandPreparedStatementQuery.class)
                ? Failures.unsupported("parameters")
                : unknown(command);
    }

    static String outsideTransactions(String sql, ByteString transaction) {
        if (!transaction.isEmpty()) {
            throw Failures.unsupported("transactions");
        }
        return sql;
    }

    static NyalaException unknown(Any command) {
        return Failures.unsupported(
                "command " + command.getTypeUrl().substring(command.getTypeUrl().lastIndexOf('.') + 1));
    }
}

package io.nyala.benchmark.fetch;

import io.nyala.shell.client.Endpoint;
import java.util.stream.IntStream;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Reads a result with Arrow's own client, column by column, as the user of a data frame does. */
public final class FlightFetch {
    private FlightFetch() {}

    public static Totals run(Endpoint server, String sql) throws Exception {
        try (BufferAllocator memory = new RootAllocator();
                FlightSqlClient client = new FlightSqlClient(
                        FlightClient.builder(memory, Location.forGrpcInsecure(server.host(), server.port()))
                                .build());
                FlightStream stream = client.getStream(
                        client.execute(sql).getEndpoints().getFirst().getTicket())) {
            long[] sums = new long[stream.getSchema().getFields().size()];
            long rows = 0;
            while (stream.next()) {
                VectorSchemaRoot batch = stream.getRoot();
                rows += batch.getRowCount();
                for (int i = 0; i < sums.length; i++) {
                    sums[i] += sum(batch.getVector(i));
                }
            }
            return Totals.of(rows, sums);
        }
    }

    private static long sum(FieldVector column) {
        IntStream rows = IntStream.range(0, column.getValueCount());
        return switch (column) {
            case BaseIntVector integers ->
                rows.mapToLong(integers::getValueAsLong).sum();
            case DecimalVector decimals ->
                rows.mapToLong(row -> decimals.getDataBuffer().getLong((long) DecimalVector.TYPE_WIDTH * row))
                        .sum();
            case DateDayVector dates -> rows.mapToLong(dates::get).sum();
            default -> rows.mapToLong(((VarCharVector) column)::getValueLength).sum();
        };
    }
}

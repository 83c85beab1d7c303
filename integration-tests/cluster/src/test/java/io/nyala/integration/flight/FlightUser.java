package io.nyala.integration.flight;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.deploy.minicluster.Node;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.client.ClientCookieMiddleware;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Arrow's Java client on one connection to the shared cluster. */
final class FlightUser implements AutoCloseable {
    private final BufferAllocator memory = new RootAllocator();
    final FlightClient plain;
    final FlightSqlClient sql;

    FlightUser() throws IOException {
        this(new ClientCookieMiddleware.Factory());
    }

    FlightUser(ClientCookieMiddleware.Factory cookies) throws IOException {
        plain = FlightClient.builder(
                        memory, Location.forGrpcInsecure(coordinator().host(), port()))
                .intercept(cookies)
                .build();
        sql = new FlightSqlClient(plain);
    }

    static Node coordinator() throws IOException {
        return TestCluster.shared().processes().node("impalad-0");
    }

    static int port() throws IOException {
        return coordinator().port("flight_sql_port");
    }

    static void awaitMetric(String name, double value) throws IOException {
        assertThat(Polling.until(Duration.ofMinutes(1), () -> metric(name) == value))
                .as("%s is %s", name, value)
                .isTrue();
    }

    static double metric(String name) throws IOException {
        return TestCluster.shared().metrics("impalad-0").value(name).orElseThrow();
    }

    FlightStream open(FlightInfo info, CallOption... options) {
        return sql.getStream(info.getEndpoints().getFirst().getTicket(), options);
    }

    List<String> query(String text, CallOption... options) throws Exception {
        return rows(sql.execute(text, options), options);
    }

    /** Each row's values, with bars between them. */
    List<String> rows(FlightInfo info, CallOption... options) throws Exception {
        List<String> rows = new ArrayList<>();
        try (FlightStream stream = open(info, options)) {
            assertThat(stream.getSchema()).isEqualTo(info.getSchemaOptional().orElseThrow());
            while (stream.next()) {
                VectorSchemaRoot batch = stream.getRoot();

                IntStream.range(0, batch.getRowCount())
                        .forEach(row -> rows.add(batch.getFieldVectors().stream()
                                .map(column -> column.getObject(row) instanceof byte[] bytes
                                        ? HexFormat.of().formatHex(bytes)
                                        : String.valueOf(column.getObject(row)))
                                .collect(Collectors.joining("|"))));
            }
        }
        return rows;
    }

    @Override
    public void close() throws InterruptedException {
        plain.close();
        memory.close();
    }
}

package io.nyala.testing.kudu;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.shell.client.ClientException;
import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduScanner;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.RowResult;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Two impalads and a Kudu with two tablet servers, for all tests of the JVM. Each class has its own database. */
abstract class KuduTestBase {
    static final int STORE_TIMEOUT_MS = 5_000;

    static final int WIDE_ROWS = 100_000;

    private static final String DIGITS = "(VALUES (0 AS d), (1), (2), (3), (4), (5), (6), (7), (8), (9))";

    static KuduServers servers;
    static KuduClient kudu;
    static TestCluster cluster;

    final String database = getClass().getSimpleName().toLowerCase(Locale.ROOT);
    private Session session;

    @BeforeAll
    static void startOnce() throws IOException {
        assumeTrue(KuduServers.canRun(), KuduServers.PLATFORM);
        if (servers == null) {
            servers = new KuduServers("shared", 2);
            kudu = servers.client();
            cluster = TestCluster.start(
                    "kudu",
                    2,
                    options -> options.withFlag("catalogd", "--kudu_master_hosts=" + servers.masters())
                            .withFlag("catalogd", "--store_operation_timeout_ms=" + STORE_TIMEOUT_MS));
            servers.awaitReady();
        }
    }

    @BeforeEach
    void connect() throws IOException, ClientException {
        session = Session.open(cluster.endpoint(0));
        run("CREATE DATABASE IF NOT EXISTS " + database, "USE " + database);
    }

    @AfterEach
    void disconnect() {
        session.close();
    }

    void run(String... statements) {
        Stream.of(statements).forEach(this::rows);
    }

    /** Each as text, such as {@code 1, NULL, abc}. */
    List<String> rows(String sql) {
        try {
            return session.execute(sql).stream()
                    .map(row -> String.join(", ", row))
                    .toList();
        } catch (ClientException e) {
            throw new IllegalStateException(e.getMessage() + "\nin: " + sql, e);
        }
    }

    AbstractThrowableAssert<?, ?> assertFails(String sql, ErrorCode code, String words) {
        return assertThatThrownBy(() -> session.execute(sql), "%s", sql)
                .hasMessageContaining(code.name())
                .hasMessageContaining(words);
    }

    String warnings(String sql) throws ClientException {
        return report(sql, Operation.Report.WARNINGS);
    }

    Operation.Changes changes(String sql) throws ClientException {
        try (Operation operation = session.submit(sql)) {
            operation.await();
            return operation.closeForChanges().orElseThrow();
        }
    }

    String report(String sql, Operation.Report kind) throws ClientException {
        try (Operation operation = session.submit(sql)) {
            operation.await();
            countRest(operation);
            return String.join("\n", operation.report(kind));
        }
    }

    /** The sum over all hosts. */
    long counter(String sql, String name) throws ClientException {
        return Pattern.compile("\\b" + name + ": (?:[^\\n(]*\\()?(\\d+)")
                .matcher(report(sql, Operation.Report.PROFILE))
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    /** The numbers below ten to the power of {@code digits}, as {@code n}. */
    static String numbers(int digits) {
        return digits == 0
                ? "(SELECT 0 AS n)"
                : "(SELECT CAST(n * 10 + d AS INT) AS n FROM " + numbers(digits - 1) + " a, " + DIGITS + " b)";
    }

    /** A table too large for a scan to hold all of it in its buffers. */
    void createWide(String table, KuduServers where, int tablets) {
        run("""
                CREATE TABLE %s PRIMARY KEY (id) PARTITION BY HASH PARTITIONS %d STORED AS KUDU
                TBLPROPERTIES ('kudu.master_addresses' = '%s')
                AS SELECT n AS id, repeat('x', 2000) AS pad FROM %s t""".formatted(table, tablets, where.masters(), numbers(5)));
    }

    Operation submit(String sql) throws ClientException {
        return session.submit(sql);
    }

    static long countRest(Operation query) throws ClientException {
        long count = 0;
        while (query.hasMoreRows()) {
            count += query.fetch().size();
        }
        return count;
    }

    String storedName(String table) {
        return "impala::" + database + "." + table;
    }

    /** As Kudu's own client reads them, in no order. */
    static List<String> storedRows(String name) throws KuduException {
        KuduTable table = kudu.openTable(name);
        KuduScanner scanner = kudu.newScannerBuilder(table).build();
        List<String> rows = new ArrayList<>();
        for (RowResult row : scanner) {
            rows.add(IntStream.range(0, table.getSchema().getColumnCount())
                    .mapToObj(column -> row.isNull(column) ? "NULL" : text(row, column))
                    .collect(Collectors.joining(", ")));
        }
        return rows;
    }

    private static String text(RowResult row, int column) {
        return switch (row.getColumnType(column)) {
            case UNIXTIME_MICROS -> row.getLong(column) + "us";
            case DATE -> LocalDate.ofEpochDay(row.getInt(column)).toString();
            case BINARY -> HexFormat.of().formatHex(row.getBinaryCopy(column));
            default -> row.getObject(column).toString();
        };
    }
}

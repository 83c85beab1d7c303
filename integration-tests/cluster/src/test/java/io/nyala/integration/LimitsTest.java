package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.shell.client.Operation;
import io.nyala.shell.client.Session;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Limits of time, rows and bytes, silent clients, and KILL QUERY. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsTest {
    private static final String DATABASE = "limits";
    private static final TestCluster cluster = TestCluster.shared();

    @TempDir
    static Path files;

    @AutoClose
    private final Connection connection = cluster.connect(0, DATABASE);

    LimitsTest() throws IOException, SQLException {}

    @BeforeAll
    static void createTable() throws Exception {
        Numbers.create(cluster, DATABASE, files);
    }

    @AfterEach
    void nothingLeaked() throws IOException {
        Watch.untilNothingIsHeld(cluster);
    }

    @Test
    void aQueryOverALimitFailsAndNamesIt() throws Exception {
        assertLimit("EXEC_TIME_LIMIT_S", "1", Numbers.slowSum(60_000));
        assertLimit("NUM_ROWS_PRODUCED_LIMIT", String.valueOf(Numbers.COUNT - 1), "select n from numbers");
        assertLimit("SCAN_BYTES_LIMIT", "100", "select count(*) from numbers where sleep(if(n % 20 = 19, 60000, 0))");
        execute(
                connection,
                "set NUM_ROWS_PRODUCED_LIMIT=" + Numbers.COUNT,
                "set EXEC_TIME_LIMIT_S=100",
                "set SCAN_BYTES_LIMIT=1m");
        assertThat(rows(connection, "select n from numbers")).hasSize(Numbers.COUNT);
    }

    private void assertLimit(String option, String value, String sql) throws SQLException {
        execute(connection, "set " + option + "=" + value);
        assertThatThrownBy(() -> rows(connection, sql))
                .hasStackTraceContaining("QUERY_LIMIT_EXCEEDED")
                .hasStackTraceContaining(option);
        execute(connection, "unset all");
    }

    @Test
    void theLimitOfRowsIsNoneOnWhatIsWritten() throws SQLException {
        execute(
                connection,
                "set NUM_ROWS_PRODUCED_LIMIT=1",
                "create table copy partitioned by (p) as select n, n % 3 p from numbers",
                "compute stats copy");
        assertThat(rows(connection, "select sum(n) from copy")).containsExactly(Numbers.RIGHT_SUM);
    }

    @Test
    void aStatementEndsWhenItsClientIsSilentButNotWhileItWaits() throws Exception {
        execute(connection, "set QUERY_TIMEOUT_S=2", "set SPOOL_QUERY_RESULTS=false");
        assertThat(rows(connection, "select sleep(3000)")).containsExactly("true");
        assertThat(rows(connection, "select n from numbers where sleep(if(n % 20 = 0, 500, 0))"))
                .as("rows that trickle into one fetch")
                .hasSize(Numbers.COUNT);
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery(Numbers.ENDLESS)) {
            Watch.untilNothingIsHeld(cluster);
            assertThatThrownBy(results::next).hasStackTraceContaining("IDLE_TIMEOUT");
        }
        assertThat(rows(connection, Numbers.SUM)).containsExactly(Numbers.RIGHT_SUM);
    }

    @Test
    void aSessionEndsWhenItsClientIsSilent() throws Exception {
        execute(connection, "set SPOOL_QUERY_RESULTS=false", "set IDLE_SESSION_TIMEOUT=2");
        connection.createStatement().executeQuery(Numbers.ENDLESS);
        Watch.untilNothingIsHeld(cluster);
        assertThatThrownBy(() -> rows(connection, Numbers.SUM)).hasMessageContainingAll("IDLE_TIMEOUT", "session");
    }

    @Test
    void anyCoordinatorKillsAQueryByItsId() throws Exception {
        try (Session victim = Session.open(cluster.endpoint(2));
                Operation query = victim.submit("select sum(n) from limits.numbers where sleep(60000)")) {
            Watch.untilRunningOn(cluster, "impalad-1");
            String id = query.report(Operation.Report.PROFILE).getFirst().replace("Execution of ", "");
            assertThat(rows(connection, "kill query '" + id + "'")).containsExactly("Query " + id + " is killed.");
            assertThatThrownBy(query::await).hasMessageContainingAll("CANCELLED", "KILL QUERY");
        }
        assertThatThrownBy(() -> execute(connection, "kill query '1:2'"))
                .hasMessageContainingAll("INVALID_HANDLE", "0000000000000001:0000000000000002");
        assertThatThrownBy(() -> execute(connection, "kill query 'all'"))
                .hasMessageContainingAll("INVALID_VALUE", "column 12");
    }
}

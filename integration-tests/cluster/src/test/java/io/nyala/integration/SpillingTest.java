package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries that need several times their memory limit. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SpillingTest {
    private static final String DATABASE = "spilling";
    private static final String LITTLE_MEMORY = "set MEM_LIMIT=24m";
    private static final TestCluster cluster = TestCluster.shared();

    @AutoClose
    private final Connection connection = cluster.connect(0, DATABASE);

    SpillingTest() throws IOException, SQLException {}

    @BeforeAll
    static void createTable() throws Exception {
        try (Connection connection = cluster.connect()) {
            execute(connection, "create database " + DATABASE, "use " + DATABASE);
            HeavyQuery.createTable(connection);
        }
    }

    @AfterEach
    void nothingLeaked() throws IOException {
        Watch.untilNothingIsHeld(cluster);
    }

    static List<HeavyQuery> queries() {
        return HeavyQuery.ALL;
    }

    @ParameterizedTest
    @MethodSource("queries")
    void isRightBySpillingAndFailsWithout(HeavyQuery query) throws Exception {
        execute(connection, LITTLE_MEMORY);
        assertThat(rows(connection, query.sql())).containsExactly(query.answer());
        execute(connection, "set NUM_NODES=1");
        assertThat(rows(connection, query.sql())).containsExactly(query.answer());
        execute(connection, "set SCRATCH_LIMIT=0");
        assertThatThrownBy(() -> rows(connection, query.sql())).hasMessageContaining("MEMORY_LIMIT_EXCEEDED");
    }

    @Test
    void theProfileShowsWhatSpilledAndTheLimitBoundsIt() throws Exception {
        String sql = HeavyQuery.ALL.getFirst().sql();
        assertThat(cluster.profile("use " + DATABASE, sql)).doesNotContain("SpilledBytes");
        assertThat(cluster.profile("use " + DATABASE, "set NUM_NODES=1", LITTLE_MEMORY, sql))
                .contains("SpilledBytes");
        execute(connection, "set NUM_NODES=1", LITTLE_MEMORY, "set SCRATCH_LIMIT=1m");
        assertThatThrownBy(() -> rows(connection, sql)).hasMessageContainingAll("SCRATCH_LIMIT_EXCEEDED", "1.00 MB");
    }

    @Test
    void aClientThatDoesNotFetchHoldsNoExecutor() throws Exception {
        execute(connection, "set MAX_RESULT_SPOOLING_MEM=4m");
        try (Statement statement = connection.createStatement();
                ResultSet results = statement.executeQuery("select n, pad from heavy")) {
            for (int i = 0; i < 3; i++) {
                Watch.untilGaugeIs(cluster, "impalad-" + i, "executor_queries_running", 0);
            }
            assertThat(Watch.gauge(cluster, "impalad-0", "scratch_used_bytes")).isPositive();
            BitSet seen = new BitSet();
            while (results.next()) {
                seen.flip(results.getInt(1));
            }
            assertThat(seen.cardinality()).isEqualTo(HeavyQuery.ROWS);
        }
    }
}

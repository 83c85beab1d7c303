package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans for tables whose statistics are missing or wrong. */
@Tag("slow")
class BadEstimatesTest extends OwnDatabaseSuite {
    private static final String NUMBERS = "(with t as (values (0 d), (1), (2), (3), (4), (5), (6), (7), (8), (9))"
            + " select cast(a.d * 10000 + b.d * 1000 + c.d * 100 + e.d * 10 + f.d as int) n from t a, t b, t c, t e, t f) numbers";

    BadEstimatesTest() {
        super("estimates");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "textfile"})
    void aSampleTellsRowsDistinctValuesAndBounds(String format) throws Exception {
        execute(
                connection,
                "create table t stored as " + format + " as select n, concat('c', cast(n % 50 as string)) color from "
                        + NUMBERS,
                "drop stats t");
        String plan = String.join(
                "\n",
                rows(
                        connection,
                        "explain select count(*) from t a join t b on a.n % 7 = b.n % 7 where a.color = 'c1' and b.n < 25000"));
        assertThat(plan).contains("WARNING", "cardinality=2.00K", "cardinality=25.00K");
    }

    @Test
    void aFileThatCannotBeSampledFailsOnlyTheQuery() throws Exception {
        Files.writeString(directory.resolve("broken.parquet"), "this is no Parquet file");
        execute(connection, "create external table t (n int) stored as parquet location '" + directory.toUri() + "'");
        String sql = "select count(*) from t a join t b on a.n = b.n";
        assertThat(rows(connection, "explain " + sql)).anyMatch(line -> line.contains("HASH JOIN"));
        assertThatThrownBy(() -> rows(connection, sql)).hasMessageContainingAll("CORRUPT_FILE", "broken.parquet");
    }

    @Test
    void aBroadcastThatOutgrowsItsMemoryIsShuffledInstead() throws Exception {
        execute(
                connection,
                "create table probe stored as parquet as select n from " + NUMBERS,
                "create table build partitioned by (part) stored as parquet as select n, repeat(cast(n % 10 as string), 400) wide, n % 6 part from "
                        + NUMBERS,
                "compute stats probe",
                "compute stats build",
                "alter table build partition (part >= 0) set tblproperties ('numRows'='10')");
        String sql = "select count(*), max(length(wide)) from probe a join %s build b on a.n = b.n";
        assertThat(String.join("\n", rows(connection, "explain " + sql.formatted(""))))
                .contains("INNER JOIN, BROADCAST");
        execute(connection, "set MEM_LIMIT=48m", "set SCRATCH_LIMIT=0");
        assertThatThrownBy(() -> rows(connection, sql.formatted("/* +broadcast */")))
                .hasMessageContaining("MEMORY_LIMIT_EXCEEDED");
        assertThat(rows(connection, sql.formatted(""))).containsExactly("100000, 400");
    }
}

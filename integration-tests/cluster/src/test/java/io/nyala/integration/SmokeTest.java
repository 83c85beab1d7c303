package io.nyala.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.metadata.type.SqlType;
import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import io.nyala.testing.data.Schema;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole way of a query: from Hive's driver through all daemons to a file, and back. */
class SmokeTest {
    private static final Schema SCHEMA = Schema.of("id", SqlType.INT)
            .and("flag", SqlType.BOOLEAN)
            .and("tiny", SqlType.TINYINT)
            .and("ratio", SqlType.DOUBLE)
            .and("price", SqlType.decimal(9, 2))
            .and("wide", SqlType.decimal(30, 3))
            .and("name", SqlType.STRING)
            .and("born", SqlType.DATE)
            .and("seen", SqlType.TIMESTAMP);

    private final TestCluster cluster = TestCluster.shared();

    @ParameterizedTest
    @EnumSource
    void readsBackWhatWasWritten(Format format, @TempDir Path directory) throws Exception {
        Object[] full = {
            1,
            true,
            -7,
            0.25,
            new BigDecimal("12.34"),
            new BigDecimal("-123456789012345678901.234"),
            "Zoë",
            LocalDate.of(1969, 7, 20),
            LocalDateTime.parse("2024-02-29T23:59:59.123456789")
        };
        Object[] empty = {2, null, null, null, null, null, null, null, null};
        format.write(directory.resolve("rows"), SCHEMA, List.of(full, empty));
        String table = "smoke_" + format.extension();

        try (Connection connection = cluster.connect()) {
            Jdbc.execute(connection, SCHEMA.createTable(table, format, directory.toUri()));
            assertThat(Jdbc.rows(connection, "select * from " + table + " order by id"))
                    .containsExactly(
                            "1, true, -7, 0.25, 12.34, -123456789012345678901.234, Zoë, 1969-07-20, 2024-02-29 23:59:59.123456789",
                            "2" + ", NULL".repeat(8));
        }
        assertThat(cluster.profile("select max(id) from " + table)).contains(table);
        assertThat(cluster.metrics("catalogd")
                        .value("catalog_table_loads_total")
                        .orElseThrow())
                .isPositive();
    }
}

package io.nyala.integration.clients;

import static io.nyala.testing.cluster.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.deploy.minicluster.Metrics;
import io.nyala.deploy.minicluster.Minicluster;
import io.nyala.deploy.minicluster.Node;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.integration.Watch;
import io.nyala.testing.cluster.HiveJdbc;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The tables that every client is tried on, made once on the shared cluster. With {@code -Dnyala.minicluster=DIR} they
 * are made on the one that runs there.
 */
final class ClientsDatabase {
    static final String NAME = "clients";

    /** Gives each of the numbers below a million once. */
    static final String MILLION = "select a.n * 1000 + b.n n, 'row' label from thousand a, thousand b";
    /** Its row takes longer than a poll for the status does, and than {@link #IMPATIENCE} lets a fetch wait. */
    static final String SLOW_FIRST_ROW = "select n + 41 from thousand where n = 1 and sleep(if(n = 1, 700, 0))";

    static final String IMPATIENCE = "set fetch_rows_timeout_ms=10";
    static final String ENDLESS = "select count(*) from thousand where sleep(200)";

    private static final List<String> DEFINITIONS = List.of(
            "drop database if exists clients cascade",
            "create database clients",
            "use clients",
            """
            create table thousand comment 'From 0 to 999' as
            with digits as (values (0 d), (1), (2), (3), (4), (5), (6), (7), (8), (9))
            select cast(100 * a.d + 10 * b.d + c.d as int) n from digits a, digits b, digits c""",
            """
            create table every_type (
              id int comment 'The second row is all NULL', bo boolean, ti tinyint, si smallint, i int, bi bigint,
              f float, d double, de decimal(38,2), s string, vc varchar(5), c char(5), bin binary, da date,
              ts timestamp, a array<int>, m map<string,int>, st struct<x:int>)""",
            """
            insert into every_type
            select 1, true, -128, -32768, -2147483648, -9223372036854775807, 1.5, cast(-2.25 as double),
              123456789012345678901234567890123456.78, 'Zoë 🦌', cast('abc' as varchar(5)), cast('abc' as char(5)),
              cast(unhex('00ff80') as binary), date '1969-12-31', cast('2001-02-03 04:05:06.000007' as timestamp),
              array(1, null), map('k', 2), named_struct('x', 3)""",
            "insert into every_type (id) values (2)",
            "create view every1type comment 'A view' as select id from every_type",
            "create table parent (a int, b string, primary key (b, a))",
            "create table child (x string, y int, foreign key (x, y) references parent (b, a)) partitioned by (p date)");

    private static @Nullable Node coordinator;

    private ClientsDatabase() {}

    /** The tables are there when it returns. */
    static synchronized Node coordinator() {
        if (coordinator == null) {
            try {
                String directory = System.getProperty("nyala.minicluster");
                Minicluster cluster = directory == null
                        ? TestCluster.shared().processes()
                        : new Minicluster(Path.of(directory), _ -> {});
                Node first = cluster.node("impalad-0");
                try (Connection connection = HiveJdbc.connect(first.endpoint(), "default")) {
                    execute(connection, DEFINITIONS);
                }
                coordinator = first;
            } catch (IOException | SQLException e) {
                throw new IllegalStateException("cannot make the tables for clients", e);
            }
        }
        return coordinator;
    }

    static void awaitRunningQueries(int count) throws IOException {
        assertThat(Polling.until(Watch.PATIENCE, () -> gauge("coordinator_queries_running") == count))
                .as("%d queries run", count)
                .isTrue();
    }

    static double gauge(String name) throws IOException {
        return Metrics.of(coordinator()).value(name).orElseThrow();
    }
}

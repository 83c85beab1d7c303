package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;

import io.nyala.metadata.type.SqlType;
import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import io.nyala.testing.data.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;

/** A table of the numbers from 0, in enough small files that every executor is given some. */
final class Numbers {
    static final Schema SCHEMA = Schema.of("n", SqlType.INT);
    static final int FILES = 40;
    static final int ROWS_PER_FILE = 20;
    static final int COUNT = FILES * ROWS_PER_FILE;
    static final String SUM = "select sum(n) from numbers";
    static final String RIGHT_SUM = String.valueOf(COUNT * (COUNT - 1) / 2);
    /** Far more rows than are ever spooled, so the query runs for as long as its client leaves them unfetched. */
    static final String ENDLESS = "select a.n, b.n m, c.n k from numbers a, numbers b, numbers c";

    private Numbers() {}

    /** Makes the database, and the table {@code numbers} in it. */
    static void create(TestCluster cluster, String database, Path directory) throws IOException, SQLException {
        for (int file = 0; file < FILES; file++) {
            write(Format.ORC, directory.resolve("part-" + file), file * ROWS_PER_FILE, ROWS_PER_FILE);
        }
        try (Connection connection = cluster.connect()) {
            execute(
                    connection,
                    "create database if not exists " + database,
                    SCHEMA.createTable(database + ".numbers", Format.ORC, cluster.publish(directory)));
        }
    }

    static void write(Format format, Path file, int first, int count) throws IOException {
        format.write(
                file,
                SCHEMA,
                IntStream.range(first, first + count)
                        .mapToObj(n -> new Object[] {n})
                        .toList());
    }

    /** The sum, from a query that waits so long for each row. */
    static String slowSum(int millis) {
        return SUM + " where sleep(" + millis + ")";
    }
}

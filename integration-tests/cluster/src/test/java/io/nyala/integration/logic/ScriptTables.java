package io.nyala.integration.logic;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.metadata.type.SqlType;
import io.nyala.testing.cluster.Jdbc;
import io.nyala.testing.cluster.TestCluster;
import io.nyala.testing.data.Format;
import io.nyala.testing.data.Schema;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the tables of a script. Each is cut into small files, so that its rows start on different executors. */
final class ScriptTables {
    private static final int ROWS_PER_FILE = 3;

    private ScriptTables() {}

    static void create(Script.Entry table, String database, Path root, Connection connection)
            throws IOException, SQLException {
        Schema schema = new Schema(
                Stream.of(table.text().split(", ")).map(ScriptTables::column).toList());
        List<Object[]> rows =
                table.rows().stream().map(row -> values(row, schema)).toList();
        Path directory = Files.createDirectories(root.resolve(table.argument()));
        for (int first = 0; first < rows.size(); first += ROWS_PER_FILE) {
            List<Object[]> part = rows.subList(first, Math.min(first + ROWS_PER_FILE, rows.size()));
            Format.ORC.write(directory.resolve("part-" + first), schema, part);
        }
        Jdbc.execute(
                connection,
                schema.createTable(
                        database + "." + table.argument(),
                        Format.ORC,
                        SqlLogicTest.isOnSharedCluster()
                                ? TestCluster.shared().publish(directory)
                                : directory.toUri()));
    }

    private static Field column(String definition) {
        String[] parts = definition.split(" ", 2);
        return new Field(parts[0], HiveTypes.parse(parts[1].toLowerCase(Locale.ROOT)));
    }

    private static Object[] values(String row, Schema schema) {
        String[] texts = row.split("\t", -1);
        return IntStream.range(0, texts.length)
                .mapToObj(i -> texts[i].equals("NULL")
                        ? null
                        : value(texts[i], schema.columns().get(i).type()))
                .toArray();
    }

    private static Object value(String text, SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> Boolean.valueOf(text);
            case TINYINT, SMALLINT, INT, BIGINT -> Long.valueOf(text);
            case FLOAT, DOUBLE -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T'));
            default -> text;
        };
    }
}

package io.nyala.deploy.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/** The database behind the metastore. It is built under another name and renamed, so it is whole or absent. */
final class DerbyDatabase {
    private static final String NAME = "database";
    private static final String DRAFT = "draft";
    private static final String SCHEMA = "/hive-schema-4.0.0.derby.sql";
    /** Derby reports a successful shutdown as an exception with this state. */
    private static final String SHUT_DOWN = "08006";

    private DerbyDatabase() {}

    /** Creates the database in Derby's home directory unless it is there, and returns its JDBC URL. */
    static String ensure(Path derbyHome) throws IOException, SQLException {
        if (!Files.isDirectory(derbyHome.resolve(NAME))) {
            FileUtil.fullyDelete(derbyHome.resolve(DRAFT).toFile());
            createDraft();
            shutDownDraft();
            Files.move(derbyHome.resolve(DRAFT), derbyHome.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        }
        return "jdbc:derby:" + NAME;
    }

    private static void createDraft() throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:derby:" + DRAFT + ";create=true");
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (String sql : schemaStatements()) {
                statement.execute(sql);
            }
            connection.commit();
        }
    }

    private static void shutDownDraft() throws SQLException {
        try {
            DriverManager.getConnection("jdbc:derby:" + DRAFT + ";shutdown=true")
                    .close();
        } catch (SQLException outcome) {
            if (!SHUT_DOWN.equals(outcome.getSQLState())) {
                throw outcome;
            }
        }
    }

    private static List<String> schemaStatements() throws IOException {
        try (InputStream script = requireNonNull(DerbyDatabase.class.getResourceAsStream(SCHEMA), SCHEMA)) {
            String withoutComments = new String(script.readAllBytes(), UTF_8).replaceAll("--.*", "");
            return Arrays.stream(withoutComments.split(";"))
                    .filter(sql -> !sql.isBlank())
                    .toList();
        }
    }
}

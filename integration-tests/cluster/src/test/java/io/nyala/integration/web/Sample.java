package io.nyala.integration.web;

import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** A table on the shared cluster with markup wherever a user can put some. */
final class Sample {
    static final String MARKUP = "<img src=x onerror=alert(1)></td><script>alert(2)</script>\"&amp;";
    static final String JOIN = "select a.id, b.note from web_ui.notes a join web_ui.notes b on a.id = b.id order by 1";
    /** It runs until it is cancelled. */
    static final String ENDLESS = "select count(*) from web_ui.notes where sleep(if(id > 0, 600000, 0))";

    private static boolean isMade;

    private Sample() {}

    static synchronized void make() throws IOException, SQLException {
        if (isMade) {
            return;
        }
        try (Connection connection = TestCluster.shared().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("create database web_ui");
            statement.execute(
                    "create table web_ui.notes (id int, note string comment '%1$s') comment '%1$s' tblproperties ('%1$s' = '%1$s', 'db.password' = 'hush-hush')"
                            .formatted(MARKUP));
            statement.execute("insert into web_ui.notes values (1, '%s'), (2, null)".formatted(MARKUP));
        }
        isMade = true;
    }
}

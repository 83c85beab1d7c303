package io.nyala.testing.cluster;

import io.nyala.deploy.launch.Program;
import io.nyala.shell.client.Endpoint;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/** Hive's own JDBC driver, as users have it. */
public final class HiveJdbc {
    private static final Driver DRIVER = IsolatedDriver.load(
            Program.home().resolve("integration-tests/cluster/target/hive-driver"), "org.apache.hive.jdbc.HiveDriver");

    private HiveJdbc() {}

    /** Connects without SASL. */
    public static Connection connect(Endpoint coordinator, String database) throws SQLException {
        return connect("jdbc:hive2://" + coordinator + "/" + database + ";auth=noSasl");
    }

    public static Connection connect(String url) throws SQLException {
        Connection connection = DRIVER.connect(url, new Properties());
        if (connection == null) {
            throw new SQLException("not a jdbc:hive2:// URL: " + url);
        }
        return connection;
    }
}

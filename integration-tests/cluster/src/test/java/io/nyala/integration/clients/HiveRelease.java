package io.nyala.integration.clients;

import io.nyala.deploy.launch.Program;
import io.nyala.testing.cluster.HiveJdbc;
import io.nyala.testing.cluster.IsolatedDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The releases of Hive whose driver and beeline are tried. All but the driver of the last need the profile "slow". */
enum HiveRelease {
    HIVE_2_3,
    HIVE_3_1,
    HIVE_4;

    private static final Map<HiveRelease, Driver> drivers = new ConcurrentHashMap<>();

    /** Of jars, in the order of the class path. */
    List<Path> directories() {
        Stream<String> names = switch (this) {
            case HIVE_2_3 -> Stream.of("hive-2.3", "hive-libraries");
            case HIVE_3_1 -> Stream.of("hive-3.1", "hive-libraries");
            // The Hadoop in its driver is too old for this JDK.
            case HIVE_4 -> Stream.of("hive-libraries", "hive-driver", "hive-4");
        };
        return names.map(Program.home().resolve("integration-tests/cluster/target")::resolve)
                .toList();
    }

    Connection connect(String url) throws SQLException {
        if (this == HIVE_4) {
            return HiveJdbc.connect(url);
        }
        return drivers.computeIfAbsent(this, _ -> IsolatedDriver.load(directories(), "org.apache.hive.jdbc.HiveDriver"))
                .connect(url, new Properties());
    }
}

package io.nyala.integration.clients;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive's JDBC drivers 2.3 and 3.1. */
@Tag("slow")
@ParameterizedClass
@CsvSource({"HIVE_2_3, BINARY", "HIVE_2_3, HTTP", "HIVE_3_1, BINARY", "HIVE_3_1, HTTP"})
class OlderHiveDriversTest extends HiveDriverSuite {
    OlderHiveDriversTest(HiveRelease release, Transport transport) {
        super(release, transport);
    }
}

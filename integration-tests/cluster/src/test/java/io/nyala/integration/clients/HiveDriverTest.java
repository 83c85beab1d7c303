package io.nyala.integration.clients;

import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Hive's JDBC driver 4. */
@ParameterizedClass
@EnumSource(Transport.class)
class HiveDriverTest extends HiveDriverSuite {
    HiveDriverTest(Transport transport) {
        super(HiveRelease.HIVE_4, transport);
    }
}

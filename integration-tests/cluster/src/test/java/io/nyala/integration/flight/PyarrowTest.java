package io.nyala.integration.flight;

import io.nyala.deploy.launch.Program;
import io.nyala.emulator.Pyarrow;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the tests of pyarrow's client, which is a large download. */
@Tag("slow")
class PyarrowTest {
    @Test
    void allTestsPass() throws Exception {
        FlightDatabase.create();
        Pyarrow.run(
                Program.home().resolve("integration-tests/cluster/src/test/python/pyarrow_test.py"),
                Map.of(
                        "NYALA_FLIGHT",
                        "grpc://" + FlightUser.coordinator().host() + ":" + FlightUser.port(),
                        "NYALA_MILLION",
                        FlightDatabase.MILLION));
    }
}

package io.nyala.integration.clients;

import io.nyala.deploy.launch.Program;
import io.nyala.emulator.Impyla;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the tests in {@code src/test/python}: of impyla, and of the calls that impala-shell makes. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PythonClientsTest {
    private static final Path SCRIPTS = Program.home().resolve("integration-tests/cluster/src/test/python");

    @ParameterizedTest
    @CsvSource({
        "impyla_test.py, BINARY",
        "impyla_test.py, HTTP",
        "impala_shell_calls_test.py, BINARY",
        "impala_shell_calls_test.py, HTTP"
    })
    void allTestsPass(String script, Transport transport) throws IOException {
        Impyla.run(
                SCRIPTS.resolve(script),
                Map.of(
                        "NYALA_HOST",
                        transport.endpoint().host(),
                        "NYALA_PORT",
                        Integer.toString(transport.endpoint().port()),
                        "NYALA_TRANSPORT",
                        transport.name(),
                        "NYALA_MILLION",
                        ClientsDatabase.MILLION,
                        "NYALA_SLOW_FIRST_ROW",
                        ClientsDatabase.SLOW_FIRST_ROW,
                        "NYALA_ENDLESS",
                        ClientsDatabase.ENDLESS));

        ClientsDatabase.awaitRunningQueries(0);
    }
}

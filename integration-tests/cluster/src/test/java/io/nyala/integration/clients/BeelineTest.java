package io.nyala.integration.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.deploy.launch.Program;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.integration.Watch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hive's shell, in a process of its own. One script tries everything, since each start takes seconds. */
@Tag("slow")
@Timeout(180)
class BeelineTest {
    private static final List<String> SCRIPT = List.of(
            "!tables",
            "!columns child",
            "!primarykeys parent",
            "select * from every_type order by id",
            "select * from missing",
            "create table if not exists parent as select 1 a",
            ClientsDatabase.IMPATIENCE,
            ClientsDatabase.SLOW_FIRST_ROW,
            ClientsDatabase.MILLION,
            "select 'about to wait' marker",
            ClientsDatabase.ENDLESS,
            "select 'still here' marker");

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "HIVE_2_3, BINARY",
        "HIVE_2_3, HTTP",
        "HIVE_3_1, BINARY",
        "HIVE_3_1, HTTP",
        "HIVE_4, BINARY",
        "HIVE_4, HTTP"
    })
    void aScriptRuns(HiveRelease release, Transport transport) throws Exception {
        Path output = directory.resolve("output");
        Path errors = directory.resolve("errors");
        Process beeline = command(release, transport)
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        try {
            beeline.getOutputStream().close();
            Polling.until(
                    Watch.PATIENCE, () -> !beeline.isAlive() || read(output).contains("about to wait"));
            assertThat(beeline.isAlive()).as(read(errors)).isTrue();
            int shown = read(errors).length();
            Polling.until(Watch.PATIENCE, () -> read(errors).substring(shown).contains("FRAGMENT"));
            new ProcessBuilder("kill", "-INT", Long.toString(beeline.pid()))
                    .start()
                    .waitFor();
            assertThat(beeline.waitFor(Watch.PATIENCE)).as(read(errors)).isTrue();
        } finally {
            beeline.destroyForcibly();
        }

        List<String> lines = read(output).lines().toList();
        assertThat(lines.stream()
                        .filter(line -> line.endsWith(",row"))
                        .distinct()
                        .count())
                .isEqualTo(1_000_000);
        String rest = lines.stream().filter(line -> !line.endsWith(",row")).collect(joining("\n"));
        assertThat(rest)
                .contains(
                        "clients,every1type,VIEW,A view",
                        "clients,child,p,91,DATE",
                        "clients,parent,b,1",
                        "1,true,-128,-32768,-2147483648,-9223372036854775807,1.5,-2.25,"
                                + "123456789012345678901234567890123456.78,Zoë 🦌,abc,abc  ,",
                        "1969-12-31,2001-02-03 04:05:06.000007,",
                        "2" + ",NULL".repeat(17),
                        "\n42\n",
                        "still here");
        assertThat(rest + read(errors))
                .contains(
                        "Connected to: Nyala",
                        "no table `missing`",
                        "state=42S02",
                        "clients.parent exists already",
                        "Query was cancelled")
                .containsPattern("FRAGMENT +ROWS +STATUS");
        ClientsDatabase.awaitRunningQueries(0);
    }

    private ProcessBuilder command(HiveRelease release, Transport transport) {
        List<String> command = new ArrayList<>(List.of(
                // A build that runs in the background hands down that SIGINT is to be ignored.
                "env",
                "--default-signal=INT",
                Program.java(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + directory,
                "-Djline.terminal=none",
                "-Dorg.jline.terminal.provider=dumb",
                "-Dstdout.encoding=UTF-8",
                "-cp",
                release.directories().stream().map(jars -> jars + "/*").collect(joining(File.pathSeparator)),
                "org.apache.hive.beeline.BeeLine",
                "-u",
                transport.url(),
                "-n",
                "ann",
                "--force=true",
                "--outputformat=csv2"));
        // Not as a file, for which beeline 4 wants a terminal.
        SCRIPT.forEach(line -> command.addAll(List.of("-e", line.startsWith("!") ? line : line + ";")));
        return new ProcessBuilder(command).directory(directory.toFile());
    }

    /** Binary values make it no valid UTF-8. */
    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}

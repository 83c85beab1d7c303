package io.nyala.integration.monitoring;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the manual and deploy/monitoring say of metrics. */
final class Monitoring {
    static final Path HOME = Path.of(System.getProperty("nyala.home"));
    static final Path DEPLOY = HOME.resolve("deploy/monitoring");

    private static final Pattern ROW = Pattern.compile("\\| `([a-z0-9_]+)(?:\\{[a-z_, ]+})?` \\| ([a-z, ]+) \\| (.*)");

    /** @param isOptional whether it needs a flag, or something to have happened */
    record Metric(String name, String daemons, boolean isOptional) {
        boolean isOf(String daemon) {
            return daemons.equals("all")
                    || daemons.contains(daemon)
                    || (daemon.equals("impalad") && daemons.contains("coordinator"));
        }
    }

    private Monitoring() {}

    static List<Metric> documented() throws IOException {
        String manual = Files.readString(HOME.resolve("docs/monitoring.md"));
        return manual.substring(manual.indexOf("\n## Metrics"), manual.indexOf("\n## Dashboard"))
                .lines()
                .map(ROW::matcher)
                .filter(Matcher::matches)
                .map(row -> new Metric(row.group(1), row.group(2), row.group(3).contains("Only with")))
                .toList();
    }

    /** The expressions of the dashboard, with its variables. */
    static List<String> charted() throws IOException {
        return new ObjectMapper()
                .readTree(DEPLOY.resolve("dashboard.json").toFile()).findValues("expr").stream()
                        .map(JsonNode::asText)
                        .toList();
    }

    interface Check {
        void run() throws Exception;
    }

    /** Repeats a check until it passes, for a minute at most. A server that is still starting may refuse calls. */
    static void eventually(Check check) throws Exception {
        Instant deadline = Instant.now().plusSeconds(60);
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError | IOException e) {
                if (Instant.now().isAfter(deadline)) {
                    throw e;
                }
            }
            Thread.sleep(50);
        }
    }

    /** The name under which the manual lists a series of a timer. */
    static String family(String series) {
        return series.replaceFirst("_seconds_(bucket|count|sum|max)$", "_seconds");
    }
}

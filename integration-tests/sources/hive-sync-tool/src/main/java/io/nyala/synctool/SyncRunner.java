package io.nyala.synctool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hudi.hive.HiveSyncTool;

/**
 * Runs HiveSyncTool again and again in one JVM, as a writer does after each commit. Each line of input names a file of
 * the tool's properties, and is answered by a line: {@code synced}, or the failure.
 */
public final class SyncRunner {
    private SyncRunner() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String file = input.readLine(); file != null; file = input.readLine()) {
            System.out.println(sync(Path.of(file)));
        }
        // Hive's libraries leave threads behind.
        System.exit(0);
    }

    private static String sync(Path file) throws IOException {
        Properties properties = new Properties();
        try (Reader text = Files.newBufferedReader(file)) {
            properties.load(text);
        }
        try (HiveSyncTool tool = new HiveSyncTool(properties, new Configuration())) {
            tool.syncHoodieTable();
            return "synced";
        } catch (RuntimeException | LinkageError e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            System.err.println(trace);
            return trace.toString()
                    .lines()
                    .filter(line -> !line.startsWith("\t"))
                    .collect(Collectors.joining(" "));
        }
    }
}

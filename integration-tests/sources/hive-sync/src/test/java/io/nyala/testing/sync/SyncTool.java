package io.nyala.testing.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** Hudi's HiveSyncTool, in one JVM of its own for all the syncs. */
final class SyncTool implements AutoCloseable {
    private final Process process = Tool.start("SyncRunner", Tool.Hive.V2_3);

    SyncTool() throws IOException {}

    /** Returns {@code synced}, or what the tool has thrown. */
    String sync(Map<String, String> settings) throws IOException {
        Properties properties = new Properties();
        properties.putAll(settings);
        Path file = Path.of("target", "sync.properties").toAbsolutePath();
        try (Writer text = Files.newBufferedWriter(file)) {
            properties.store(text, null);
        }
        process.outputWriter(UTF_8).write(file + "\n");
        process.outputWriter(UTF_8).flush();
        return requireNonNullElse(process.inputReader(UTF_8).readLine(), "the tool has ended");
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}

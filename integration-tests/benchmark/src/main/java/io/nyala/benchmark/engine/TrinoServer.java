package io.nyala.benchmark.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.deploy.launch.Program;
import io.nyala.deploy.minicluster.Polling;
import io.nyala.testing.cluster.IsolatedDriver;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.fs.FileUtil;

/** A single-node Trino server in a child process, on a free loopback port. */
final class TrinoServer implements AutoCloseable {
    private static final Path MODULE = Program.home().resolve("integration-tests/trino");
    private static final Path ETC = MODULE.resolve("etc");
    private static final Path SERVER = MODULE.resolve("server/target");
    private static final Duration START_LIMIT = Duration.ofMinutes(5);

    private final Driver driver = IsolatedDriver.load(SERVER.resolve("jdbc-driver"), "io.trino.jdbc.TrinoDriver");
    private final int port;
    private final Process process;

    TrinoServer(Path metastore, Resources resources) throws IOException {
        Path directory = resources.directory().resolve("trino");
        layOutHivePlugin(directory.resolve("plugin/hive"));
        Files.createDirectories(metastore);
        try (ServerSocket probe = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        ProcessBuilder builder = command(resources);
        builder.environment()
                .putAll(Map.of(
                        "TRINO_ETC", ETC.toString(),
                        "TRINO_METASTORE", metastore.toString(),
                        "TRINO_PORT", String.valueOf(port),
                        "TRINO_THREADS", String.valueOf(resources.threads()),
                        "AWS_EC2_METADATA_DISABLED", "true",
                        "NO_GCE_CHECK", "true"));
        Path log = directory.resolve("server.log");
        process = builder.directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (!Polling.until(START_LIMIT, () -> !process.isAlive() || hasStarted(log)) || !process.isAlive()) {
            close();
            throw new IOException("Trino did not start; see " + log);
        }
    }

    private static ProcessBuilder command(Resources resources) throws IOException {
        String libraries = Files.readString(SERVER.resolve("runtime.classpath"));
        return new ProcessBuilder(
                Program.java(),
                "@" + ETC.resolve("jvm.config"),
                "-Xms" + resources.memoryGibibytes() + "g",
                "-Xmx" + resources.memoryGibibytes() + "g",
                "-XX:ActiveProcessorCount=" + resources.threads(),
                "-Dconfig=" + ETC.resolve("config.properties"),
                "-cp",
                SERVER.resolve("classes") + File.pathSeparator + libraries,
                "io.nyala.benchmark.trino.TrinoMain");
    }

    /** Maven Central has the connector's jars but not its plugin archive, so this lays one out. */
    private static void layOutHivePlugin(Path plugin) throws IOException {
        FileUtil.fullyDelete(plugin.toFile());
        Path services = Files.createDirectories(plugin.resolve("services/META-INF/services"));
        Files.writeString(services.resolve("io.trino.spi.Plugin"), "io.trino.plugin.hive.HivePlugin\n");
        String[] jars = Files.readString(MODULE.resolve("hive/target/runtime.classpath"))
                .split(File.pathSeparator, -1);
        for (int i = 0; i < jars.length; i++) {
            Path jar = Path.of(jars[i]);
            // Jars of different groups may have one name.
            Files.createSymbolicLink(plugin.resolve("%03d-%s".formatted(i, jar.getFileName())), jar);
        }
    }

    private static boolean hasStarted(Path log) throws IOException {
        return new String(Files.readAllBytes(log), UTF_8).contains("SERVER STARTED");
    }

    Connection connect(String schema) throws SQLException {
        return driver.connect(
                "jdbc:trino://127.0.0.1:" + port + "/hive/" + schema + "?user=benchmark", new Properties());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}

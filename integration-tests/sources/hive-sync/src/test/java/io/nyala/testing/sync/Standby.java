package io.nyala.testing.sync;

import static org.awaitility.Awaitility.await;

import io.nyala.deploy.launch.Program;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A catalogd of a pair that never becomes active, since it reaches no statestore. */
final class Standby implements AutoCloseable {
    /** Holds a port on which nothing listens. */
    private final Socket absent = new Socket();

    private final int port = Site.freePort();
    private final Process process;

    Standby() throws IOException {
        absent.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        List<String> command =
                new ArrayList<>(List.of(Program.java(), "-cp", Program.join(Program.CATALOGD.classPath())));
        command.addAll(Program.CATALOGD.javaArguments(
                List.of("-Xmx256m"),
                List.of(
                        "--enable_catalogd_ha",
                        "--start_hms_server",
                        "--hms_port=" + port,
                        "--hive_metastore_uris=thrift://127.0.0.1:" + absent.getLocalPort(),
                        "--state_store_port=" + absent.getLocalPort(),
                        "--catalog_service_port=0",
                        "--webserver_port=0")));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(new File("target", "standby.log"))
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    String uri() {
        return "thrift://127.0.0.1:" + port;
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        absent.close();
    }
}

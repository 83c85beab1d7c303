package io.nyala.emulator;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Installs the programs of others into {@code var/tools} at their first use, and starts them. */
final class Tools {
    private Tools() {}

    static Path home(String name) {
        return Path.of(System.getProperty("nyala.home"), "var/tools", name);
    }

    static void installFromCondaForge(Path home, String... packages) throws IOException {
        String manager = Stream.of("micromamba", "mamba", "conda")
                .filter(name -> Stream.of(
                                System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                        .anyMatch(directory -> Files.isExecutable(Path.of(directory, name))))
                .findFirst()
                .orElseThrow(() -> new IOException("installing " + packages[0] + " needs micromamba, mamba or conda"));
        List<String> command = new ArrayList<>(List.of(
                manager, "create", "--yes", "--prefix=" + home, "--override-channels", "--channel=conda-forge"));
        command.addAll(List.of(packages));
        run(new ProcessBuilder(command));
    }

    static void run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), java.nio.charset.StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command.command() + " failed:\n" + output);
        }
    }

    static void runPython(Path python, Path script, Map<String, String> environment) throws IOException {
        ProcessBuilder command = new ProcessBuilder(python.toString(), "-B", script.toString());
        command.environment()
                .keySet()
                .removeIf(name -> name.toLowerCase(Locale.ROOT).endsWith("_proxy"));
        command.environment().putAll(environment);
        run(command);
    }

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    /** Returns when it listens. It ends with this JVM at the latest. */
    static Process serve(ProcessBuilder command, int port, Path log) throws IOException {
        Files.createDirectories(Objects.requireNonNull(log.getParent()));
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        while (!isListening(port)) {
            if (!process.isAlive()) {
                throw new IOException(command.command() + " did not start:\n" + Files.readString(log));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
        }
        return process;
    }

    private static boolean isListening(int port) {
        try (Socket _ = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }
}

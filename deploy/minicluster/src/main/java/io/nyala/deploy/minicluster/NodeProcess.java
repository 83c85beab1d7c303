package io.nyala.deploy.minicluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.deploy.launch.Program;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The operating system's side of a node: its process, pid file and log. A pid is believed only while that process has
 * this node's mark on its command line, since pids are reused.
 */
final class NodeProcess {
    private static final Path SETSID = Path.of("/usr/bin/setsid");
    private static final Duration GRACE = Duration.ofSeconds(15);
    private static final Duration REAPING = Duration.ofSeconds(1);

    private final Path pidFile;
    private final Path log;
    private long logStart;

    NodeProcess(Path directory, String name) {
        pidFile = directory.resolve("run").resolve(name + ".pid");
        log = directory.resolve("logs").resolve(name + ".log");
    }

    Path log() {
        return log;
    }

    private String mark() {
        return "-Dnyala.pidfile=" + pidFile;
    }

    /** Starts Java in a session of its own, where neither Ctrl-C nor the end of the terminal reaches it. */
    Process launch(List<String> javaArguments, Map<String, String> environment) throws IOException {
        Files.createDirectories(pidFile.getParent());
        Files.createDirectories(log.getParent());
        logStart = Files.exists(log) ? Files.size(log) : 0;
        String detach = Files.isExecutable(SETSID) ? SETSID.toString() : "nohup";
        List<String> command = new ArrayList<>(List.of(detach, Program.java(), mark()));
        command.addAll(javaArguments);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()));
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            Files.writeString(pidFile, process.pid() + "\n");
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
        return process;
    }

    Optional<ProcessHandle> running() throws IOException {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(pidFile).strip()))
                    .filter(this::isMarked);
        } catch (NoSuchFileException | NumberFormatException _) {
            return Optional.empty();
        }
    }

    private boolean isMarked(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains(" " + mark() + " ");
    }

    /** Ends the process, at once if {@code forcibly} and otherwise after a while. Returns whether it was running. */
    boolean stop(boolean forcibly) throws IOException {
        Optional<ProcessHandle> running = running();
        if (running.isPresent()) {
            ProcessHandle process = running.get();
            if (forcibly || !process.destroy() || !Polling.until(GRACE, () -> !isMarked(process))) {
                process.destroyForcibly();
            }
            if (!Polling.until(GRACE, () -> !isMarked(process))) {
                throw new MiniclusterException("cannot end process " + process.pid() + " of " + pidFile);
            }
            // Its ports are free by the time it is reaped, but in some containers nobody reaps orphans.
            Polling.until(REAPING, () -> !process.isAlive());
        }
        Files.deleteIfExists(pidFile);
        return running.isPresent();
    }

    /** What the process has logged since this object launched it. */
    String output() throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(logStart);
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    /** The end of the log without stack frames, which is where a daemon that gave up says why. */
    String lastWords() throws IOException {
        List<String> lines = output().lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .toList();
        if (lines.isEmpty()) {
            return "it logged nothing";
        }
        // The JVM's own complaints take several lines, and the last says least.
        boolean fromJvm = lines.getLast().startsWith("Error: ");
        return fromJvm ? String.join(" ", lines) : lines.getLast();
    }
}

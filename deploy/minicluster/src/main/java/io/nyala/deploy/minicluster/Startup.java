package io.nyala.deploy.minicluster;

import io.nyala.deploy.launch.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One attempt to start nodes. Unless it is kept, all that it launched is killed when it closes or the JVM ends. */
final class Startup implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(3);

    private record Launched(Node node, NodeProcess files, Process process) {}

    private final Path directory;
    private final Consumer<String> progress;
    private final List<Launched> launched = new CopyOnWriteArrayList<>();
    private final Thread onExit = new Thread(this::abandon);

    Startup(Path directory, Consumer<String> progress) {
        this.directory = directory;
        this.progress = progress;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Checked beforehand, or another cluster's daemon on the same port would pass for ours. */
    static void requireFreePorts(List<Node> nodes) throws MiniclusterException {
        for (Node node : nodes) {
            for (int port : node.ports()) {
                try {
                    Ports.tryListening(node.host(), port);
                } catch (IOException e) {
                    throw new MiniclusterException(
                            "%s cannot listen on %s:%d: %s. If another cluster has the port, stop it or use --port-offset"
                                    .formatted(node.name(), node.host(), port, e.getMessage()),
                            e);
                }
            }
        }
    }

    void launch(Node node, ClassPathSnapshot classPaths, Map<String, String> environment) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(classPaths.javaArgument(node.program())));
        arguments.addAll(node.program().javaArguments(node.jvmOptions(), node.arguments()));
        NodeProcess files = new NodeProcess(directory, node.name());
        progress.accept("Starting " + node.name());
        launched.add(new Launched(node, files, files.launch(arguments, environment)));
        if (node.program() == Program.HDFS) {
            // The metastore makes its warehouse as it starts. The other daemons wait for each other by themselves.
            awaitHealth();
        }
    }

    void awaitHealth() throws IOException {
        for (Launched each : launched) {
            await(each.node(), () -> Probes.health(each.node(), each.files()));
        }
    }

    /** Waits until the probe finds nothing amiss, and gives up at once if any launched process ends. */
    void await(Node node, Supplier<Optional<String>> probe) throws IOException {
        boolean ready = Polling.until(LIMIT, () -> {
            requireAlive();
            return probe.get().isEmpty();
        });
        Optional<String> fault = ready ? Optional.empty() : probe.get();
        if (fault.isPresent()) {
            throw new MiniclusterException("%s was not ready after %d s: %s (log: %s)"
                    .formatted(
                            node.name(),
                            LIMIT.toSeconds(),
                            fault.get(),
                            new NodeProcess(directory, node.name()).log()));
        }
    }

    private void requireAlive() throws IOException {
        for (Launched each : launched) {
            if (!each.process().isAlive()) {
                throw new MiniclusterException("%s did not start: %s (log: %s)"
                        .formatted(
                                each.node().name(),
                                each.files().lastWords(),
                                each.files().log()));
            }
        }
    }

    /** Lets the processes run on. */
    void keep() {
        launched.clear();
    }

    private void abandon() {
        launched.forEach(each -> each.process().destroyForcibly().onExit().join());
    }

    @Override
    public void close() throws IOException {
        abandon();
        for (Launched each : launched) {
            each.files().stop(true);
        }
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException _) {
            // The JVM is ending, and the hook has the same job.
        }
    }
}

package io.nyala.deploy.minicluster;

import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;

/** A daemon's metrics at one moment, in Prometheus's text format. */
public record Metrics(List<String> lines) {
    public static Metrics of(Node daemon) throws IOException {
        return new Metrics(Probes.get(daemon, "/metrics_prometheus").lines().toList());
    }

    /** The sum of a metric over all its labels, or nothing if the daemon has no such metric. */
    public OptionalDouble value(String name) {
        return lines.stream()
                .filter(line -> line.startsWith(name + " ") || line.startsWith(name + "{"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .reduce(Double::sum);
    }
}

package io.nyala.server.profile;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * One operator of a plan.
 *
 * @param details what EXPLAIN shows under its title
 * @param inputs ids; that of an exchange is the root of the fragment that it reads
 * @param depth how far EXPLAIN indents it
 * @param instances one for each host that has reported it
 */
public record NodeReport(
        int id,
        int fragment,
        String label,
        String detail,
        List<String> details,
        List<Integer> inputs,
        int depth,
        long estimatedRows,
        Set<Trait> traits,
        Optional<Scanned> scanned,
        List<Instance> instances) {
    public NodeReport {
        details = List.copyOf(details);
        inputs = List.copyOf(inputs);
        traits = Set.copyOf(traits);
        instances = List.copyOf(instances);
    }

    public enum Trait {
        /** On the way from the root, through the operator that took the most time, to a leaf. */
        HOT,
        JOIN,
        /** An exchange that gives every row to each of several hosts. */
        BROADCAST,
        /** An exchange that deals rows out by the hash of their keys. */
        SHUFFLE,
        /** The planner's estimate is of the very rows that it counts, and not, say, of partial groups. */
        ESTIMATED,
        /** A limit above it, or a runtime filter or a footer below it, may spare it rows that the estimate counts. */
        MAY_SKIP_ROWS
    }

    /**
     * What a scan was planned to read.
     *
     * @param table "database.table"; empty for {@code read_files}
     */
    public record Scanned(String table, Store store, int partitions, long files, long bytes, boolean hasStatistics) {}

    /** Where a scan's data is. */
    public enum Store {
        /** HDFS or a local disk. */
        FILE_SYSTEM,
        OBJECTS,
        /** A server that has no files to show, such as Kudu. */
        SERVER
    }

    /** What it did on one host, summed over threads. The names of counters end in their unit, if they have one. */
    public record Instance(String host, long rows, long busyNanos, long peakMemory, Map<String, Long> counters) {
        public Instance {
            counters = Collections.unmodifiableMap(new TreeMap<>(counters));
        }

        public long counter(String name) {
            return counters.getOrDefault(name, 0L);
        }
    }

    /** As in {@code 03:HASH JOIN}. */
    public String title() {
        return (id < 10 ? "0" : "") + id + ":" + label;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean onHotPath() {
        return is(Trait.HOT);
    }

    public boolean isBroadcast() {
        return is(Trait.BROADCAST);
    }

    /** On all hosts, so a broadcast row counts once for each. */
    public long rows() {
        return sum(Instance::rows);
    }

    /** With each broadcast row once, as the estimate has it. */
    public long distinctRows() {
        return isBroadcast() ? max(Instance::rows) : rows();
    }

    public long totalNanos() {
        return sum(Instance::busyNanos);
    }

    /** Of the slowest host. */
    public long maxNanos() {
        return max(Instance::busyNanos);
    }

    /** Of the host that needed most. */
    public long peakMemory() {
        return max(Instance::peakMemory);
    }

    /** On all hosts. */
    public long counter(String name) {
        return sum(instance -> instance.counter(name));
    }

    NodeReport with(Set<Trait> more) {
        Set<Trait> all = new HashSet<>(traits);
        all.addAll(more);
        return new NodeReport(
                id, fragment, label, detail, details, inputs, depth, estimatedRows, all, scanned, instances);
    }

    private long sum(ToLongFunction<Instance> figure) {
        return instances.stream().mapToLong(figure).sum();
    }

    private long max(ToLongFunction<Instance> figure) {
        return instances.stream().mapToLong(figure).max().orElse(0);
    }
}

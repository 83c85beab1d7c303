package io.nyala.server.membership;

import io.nyala.proto.ExecutorProto.Backend;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Executors that run queries together. A query never spans two groups. */
public record ExecutorGroup(String name, List<Backend> hosts) {
    /** Of the executors that name none. It serves the pools that have no group of their own. */
    public static final String DEFAULT = "default";

    public ExecutorGroup {
        hosts = List.copyOf(hosts);
    }

    /** The groups that may run a pool's queries and have enough executors, in the order of their names. */
    public static List<ExecutorGroup> serving(String pool, List<Backend> executors) {
        SortedMap<String, List<Backend>> byName = executors.stream()
                .collect(Collectors.groupingBy(ExecutorGroup::nameOf, TreeMap::new, Collectors.toList()));
        Predicate<String> isOwn = name -> name.startsWith(pool + "-");
        byName.keySet()
                .removeIf(byName.keySet().stream().anyMatch(isOwn) ? isOwn.negate() : name -> !name.equals(DEFAULT));
        return byName.entrySet().stream()
                .map(group -> new ExecutorGroup(group.getKey(), group.getValue()))
                .filter(group -> group.hosts().stream()
                        .allMatch(
                                host -> host.getMinGroupSize() <= group.hosts().size()))
                .toList();
    }

    /** For a query that needs no executor. It shares the memory of its coordinator's group, if that has one. */
    public static ExecutorGroup onlyCoordinator(Backend self) {
        return new ExecutorGroup(self.getIsExecutor() ? nameOf(self) : Backends.name(self), List.of(self));
    }

    public static String nameOf(Backend executor) {
        return executor.getGroup().isEmpty() ? DEFAULT : executor.getGroup();
    }

    /** That of the smallest host. */
    public long memoryPerHost() {
        return hosts.stream().mapToLong(Backend::getMemoryLimit).min().orElseThrow();
    }

    /** Those of the largest host. */
    public int threadsPerHost() {
        return hosts.stream().mapToInt(Backend::getThreads).max().orElseThrow();
    }
}

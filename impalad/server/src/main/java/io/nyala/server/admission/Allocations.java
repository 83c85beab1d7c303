package io.nyala.server.admission;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a {@code fair-scheduler.xml} says: which pools there are, their memory, who may use them, and where a query goes. */
final class Allocations {
    private static final String ROOT = "root";
    private static final Pattern MEMORY = Pattern.compile("(?i)(\\d{1,12})\\s*mb|memory-mb\\s*=\\s*(\\d{1,12})");
    private static final Set<String> RULES = Set.of("specified", "user", "default", "reject");

    private record Placement(String rule, boolean creates, String pool) {}

    /** @param acl who may use it and the pools below it */
    private record Declared(long maxMemory, Acl acl) {}

    private record Acl(Set<String> users, Set<String> groups) {
        /** The users come before the first blank, and groups after it. */
        static Acl parse(String list) {
            String[] parts = list.strip().equals("*") ? new String[] {"*"} : list.split(" ", 2);
            return new Acl(names(parts[0]), parts.length > 1 ? names(parts[1]) : Set.of());
        }

        private static Set<String> names(String list) {
            return Stream.of(list.split(",", -1))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .collect(Collectors.toSet());
        }

        boolean admits(String user, Supplier<Set<String>> groupsOfUser) {
            return users.contains("*")
                    || users.contains(user)
                    || (!groups.isEmpty() && !Collections.disjoint(groups, groupsOfUser.get()));
        }
    }

    private final Map<String, Declared> pools = new HashMap<>();
    private final List<Placement> placements = new ArrayList<>();

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the file. */
    Allocations(Path file) {
        Xml allocations = Xml.read(file, "allocations");
        pools.put(ROOT, new Declared(-1, Acl.parse("*")));
        allocations.children("queue", "pool").forEach(queue -> declare(queue, ""));
        for (Xml policy : allocations.children("queuePlacementPolicy")) {
            policy.children("rule").forEach(rule -> placements.add(placement(rule)));
        }
        if (placements.isEmpty()) {
            placements.addAll(List.of(new Placement("specified", true, ""), new Placement("default", true, "default")));
        }
    }

    private void declare(Xml queue, String parent) {
        String own = queue.attribute("name").orElseThrow(() -> new IllegalArgumentException("a queue has no name"));
        String name = parent.isEmpty() ? qualified(own) : parent + "." + own;
        long memory = queue.text("maxResources").map(text -> memory(text, name)).orElse(-1L);
        Acl acl = Acl.parse(queue.text("aclSubmitApps").orElse(name.equals(ROOT) ? "*" : ""));
        pools.put(name, new Declared(memory, acl));
        queue.children("queue", "pool").forEach(child -> declare(child, name));
    }

    private static long memory(String resources, String pool) {
        Matcher memory = MEMORY.matcher(resources);
        if (!memory.find()) {
            throw new IllegalArgumentException("the maxResources of %s must be like '5000 mb, 0 vcores', not '%s'"
                    .formatted(pool, resources.strip()));
        }
        return Long.parseLong(Objects.requireNonNullElse(memory.group(1), memory.group(2))) << 20;
    }

    private static Placement placement(Xml rule) {
        String name = rule.attribute("name").orElse("");
        if (!RULES.contains(name)) {
            throw new IllegalArgumentException(
                    "the placement rule '%s' is none of %s".formatted(name, new TreeSet<>(RULES)));
        }
        return new Placement(
                name,
                !rule.attribute("create").equals(Optional.of("false")),
                rule.attribute("queue").orElse("default"));
    }

    private static String qualified(String pool) {
        return pool.equals(ROOT) || pool.startsWith(ROOT + ".") ? pool : ROOT + "." + pool;
    }

    /** The name of the pool for a query. */
    String place(String user, Supplier<Set<String>> groups, String requested) {
        for (Placement placement : placements) {
            if (placement.rule().equals("reject")) {
                break;
            }
            String pool = switch (placement.rule()) {
                case "specified" -> requested.equals("default") ? "" : requested;
                case "user" -> user.replace(".", "_dot_");
                default -> placement.pool();
            };
            if (!pool.isEmpty() && (placement.creates() || pools.containsKey(qualified(pool)))) {
                return checkAccess(user, groups, qualified(pool));
            }
        }
        throw new NyalaException(
                ErrorCode.ADMISSION_REJECTED,
                "no pool takes the queries of the user '%s' with REQUEST_POOL='%s'".formatted(user, requested));
    }

    private String checkAccess(String user, Supplier<Set<String>> groups, String pool) {
        for (String level = pool; !level.isEmpty(); level = level.substring(0, Math.max(0, level.lastIndexOf('.')))) {
            Declared declared = pools.get(level);
            if (declared != null && declared.acl().admits(user, groups)) {
                return pool;
            }
        }
        throw new NyalaException(
                ErrorCode.ADMISSION_REJECTED, "the user '%s' may not use the pool %s".formatted(user, pool));
    }

    /** The pools that have none below them. */
    Stream<String> leaves() {
        return pools.keySet().stream()
                .filter(name ->
                        !name.equals(ROOT) && pools.keySet().stream().noneMatch(other -> other.startsWith(name + ".")));
    }

    /** -1 for no limit. */
    long maxMemory(String pool) {
        Declared declared = pools.get(pool);
        return declared == null ? -1 : declared.maxMemory();
    }
}

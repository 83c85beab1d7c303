package io.nyala.catalogd.write;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.table.WriteLayout;
import io.nyala.proto.JournalProto.Journal;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The hidden directory in which a table's writes keep their staged files, leases and journals. */
final class WriteArea {
    private static final Pattern ENTRY =
            Pattern.compile("(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})(\\..+|)");
    private static final String LEASE = ".lease-";
    private static final Pattern LEASE_SUFFIX = Pattern.compile(Pattern.quote(LEASE) + "(\\d{1,9})");
    /** Says that the table's directory was made for this write, and goes if the write comes to nothing. */
    private static final String MADE_LOCATION = ".made-location";

    private final WritableStore store;
    private final Path location;
    private final Path directory;

    WriteArea(FileSystems fileSystems, Path tableLocation) {
        store = WritableStore.of(fileSystems, tableLocation);
        location = store.qualify(tableLocation);
        directory = new Path(location, WriteLayout.WRITES_DIRECTORY);
    }

    Path location() {
        return location;
    }

    Path staging(String id) {
        return entry(id, "");
    }

    Path journal(String id, Phase phase) {
        return entry(id, phase.suffix());
    }

    private Path entry(String id, String suffix) {
        return new Path(directory, id + suffix);
    }

    /** In one call, and in order of their ids. */
    List<Traces> list() {
        Map<String, Set<String>> suffixes = new TreeMap<>();
        Map<String, Instant> leaseEnds = new HashMap<>();
        for (FileStatus entry : store.list(directory)) {
            Matcher name = ENTRY.matcher(entry.getPath().getName());
            if (name.matches()) {
                suffixes.computeIfAbsent(name.group(1), _ -> new HashSet<>()).add(name.group(2));
                Matcher lease = LEASE_SUFFIX.matcher(name.group(2));
                if (lease.matches()) {
                    Instant renewed = Instant.ofEpochMilli(entry.getModificationTime());
                    leaseEnds.put(name.group(1), renewed.plusSeconds(Long.parseLong(lease.group(1))));
                }
            }
        }
        return suffixes.entrySet().stream()
                .map(write -> new Traces(
                        write.getKey(), write.getValue(), leaseEnds.getOrDefault(write.getKey(), Instant.MIN)))
                .toList();
    }

    Optional<Traces> find(String id) {
        return list().stream().filter(traces -> traces.id().equals(id)).findFirst();
    }

    /** Makes the lease, whose path it returns, and only then the staging directory: what has no lease is swept. */
    Path open(String id, int leaseSeconds, boolean createsTable) {
        boolean makesLocation = createsTable && !store.exists(location);
        Path lease = entry(id, LEASE + leaseSeconds);
        try {
            createInArea(lease);
        } catch (NyalaException _) {
            // Another cluster may just have deleted the area, which was empty.
            createInArea(lease);
        }
        if (makesLocation) {
            store.write(entry(id, MADE_LOCATION), new byte[0]);
        }
        store.makeDirectories(staging(id));
        return lease;
    }

    private void createInArea(Path file) {
        store.makeDirectories(directory);
        store.write(file, new byte[0]);
    }

    /** Nobody ever reads half a journal, since it gets its name when it is whole. The fence comes after the draft: a
     * catalogd that takes over from then on uses that draft up, so no journal can appear late.
     */
    void prepare(String id, Journal journal, Runnable fence) {
        store.write(journal(id, Phase.DRAFT), JournalFormat.encode(journal));
        fence.run();
        advance(id, Phase.DRAFT, Phase.PREPARED);
    }

    /** Of two that try to take a journal out of one phase, one fails. */
    void advance(String id, Phase from, Phase to) {
        store.move(journal(id, from), journal(id, to));
    }

    Journal read(String id, Phase phase) {
        Path file = journal(id, phase);
        return JournalFormat.decode(store.read(file, Integer.MAX_VALUE), file, location);
    }

    void deleteStaging(String id) {
        store.delete(staging(id));
    }

    /** Deletes the earlier names of a journal first, so that an erasure that is cut short revives none of them. */
    void erase(Traces traces) {
        List<String> journals =
                List.of(Phase.values()).stream().map(Phase::suffix).toList();
        traces.suffixes().stream()
                .filter(suffix -> !journals.contains(suffix))
                .forEach(suffix -> store.delete(entry(traces.id(), suffix)));
        journals.stream()
                .filter(traces.suffixes()::contains)
                .forEach(suffix -> store.delete(entry(traces.id(), suffix)));
        if (store.deleteIfEmpty(directory)
                && traces.suffixes().contains(MADE_LOCATION)
                && !traces.has(Phase.FINISHED)) {
            store.deleteIfEmpty(location);
        }
    }

    void endLease(Traces traces) {
        traces.suffixes().stream()
                .filter(suffix -> suffix.startsWith(LEASE))
                .forEach(suffix -> store.delete(entry(traces.id(), suffix)));
    }
}

package io.nyala.server.sampling;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.scan.SampleReader;
import io.nyala.exec.scan.ScanServices;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ColumnStatistics;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.Field;
import io.nyala.planner.cost.TableSampler;
import io.nyala.planner.logical.SampledStatistics;
import io.nyala.proto.PlanProto.ExecutionOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The estimates that a coordinator has made from samples. It keeps no rows. Any thread may call it. */
public final class SampleCache {
    private static final Logger log = LoggerFactory.getLogger(SampleCache.class);
    private static final Duration TIME_PER_STATEMENT = Duration.ofSeconds(2);
    private static final Duration LIFETIME = Duration.ofHours(1);
    private static final int MAX_ENTRIES = 10_000;
    /** So a table is sampled again when it has grown by about a fifth. */
    private static final int SIZE_CLASSES_PER_DOUBLING = 4;

    /** Files that one sample may stand for. */
    private record Key(TableName table, List<Field> fields, int hashOfLocations, long sizeClass) {}

    /** What was found, if anything, when the files had so many bytes. */
    private record Entry(Optional<SampledStatistics> found, long bytes) {}

    private final ScanServices services;
    private final MemoryTracker daemonMemory;
    private final Cache<Key, Entry> entries = Caffeine.newBuilder()
            .maximumSize(MAX_ENTRIES)
            .expireAfterWrite(LIFETIME)
            .executor(Runnable::run)
            .build();

    public SampleCache(ScanServices services, MemoryTracker daemonMemory) {
        this.services = services;
        this.daemonMemory = daemonMemory;
    }

    /** A sampler for the planning of one statement, which starts now. */
    public TableSampler forStatement(ExecutionOptions options) {
        return new StatementSampler(options);
    }

    private final class StatementSampler implements TableSampler {
        private final ExecutionOptions options;
        private long nanosLeft = TIME_PER_STATEMENT.toNanos();

        StatementSampler(ExecutionOptions options) {
            this.options = options;
        }

        @Override
        public Optional<SampledStatistics> sample(
                TableDescriptor table, List<PartitionDescriptor> partitions, List<Integer> columns) {
            long bytes = partitions.stream()
                    .mapToLong(PartitionDescriptor::totalBytes)
                    .sum();
            Key key = new Key(
                    table.name(),
                    table.dataColumns().stream().map(ColumnDescriptor::field).toList(),
                    partitions.stream()
                            .map(PartitionDescriptor::location)
                            .toList()
                            .hashCode(),
                    Math.round(Math.log((double) bytes) / Math.log(2) * SIZE_CLASSES_PER_DOUBLING));
            Entry entry = entries.getIfPresent(key);
            if (entry != null && entry.found().isEmpty()) {
                return Optional.empty();
            }
            Map<Integer, ColumnStatistics> known = new HashMap<>(
                    entry == null ? Map.of() : entry.found().orElseThrow().columns());
            List<Integer> missing = columns.stream()
                    .filter(column -> !known.containsKey(column))
                    .toList();
            if ((entry == null || !missing.isEmpty()) && nanosLeft > 0) {
                boolean hasMostOfItsTime = nanosLeft > TIME_PER_STATEMENT.toNanos() / 2;
                Optional<SampledStatistics> found = read(table, partitions, missing);
                found.ifPresent(more -> known.putAll(more.columns()));
                // Files that are too slow to sample must not hold up every query.
                if (found.isPresent() || hasMostOfItsTime) {
                    entry = new Entry(found.map(more -> new SampledStatistics(more.rows(), known)), bytes);
                    entries.put(key, entry);
                }
            }
            return entry == null ? Optional.empty() : scaled(entry, bytes, columns);
        }

        private Optional<SampledStatistics> read(
                TableDescriptor table, List<PartitionDescriptor> partitions, List<Integer> columns) {
            long start = System.nanoTime();
            try (MemoryTracker memory = daemonMemory.child("a sample of " + table.name())) {
                return new FileSample(table, partitions)
                        .read(columns, new SampleReader(services, options, memory, start + nanosLeft), memory);
            } catch (NyalaException | TimeoutException e) {
                // If the files are at fault, the query itself says so.
                log.info("Could not sample {}: {}", table.name(), e.toString());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new NyalaException(ErrorCode.CANCELLED, "the statement was cancelled", e);
            } finally {
                nanosLeft -= System.nanoTime() - start;
            }
            return Optional.empty();
        }
    }

    private static Optional<SampledStatistics> scaled(Entry entry, long bytes, List<Integer> columns) {
        return entry.found().map(found -> {
            Map<Integer, ColumnStatistics> wanted = new HashMap<>(found.columns());
            wanted.keySet().retainAll(columns);
            return new SampledStatistics(
                    Math.round((double) found.rows() * (double) bytes / (double) entry.bytes()), wanted);
        });
    }
}

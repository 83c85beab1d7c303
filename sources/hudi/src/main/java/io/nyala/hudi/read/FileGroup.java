package io.nyala.hudi.read;

import io.nyala.hudi.Details;
import io.nyala.hudi.Library;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.hudi.avro.HoodieAvroReaderContext;
import org.apache.hudi.common.config.HoodieCommonConfig;
import org.apache.hudi.common.config.HoodieMemoryConfig;
import org.apache.hudi.common.config.TypedProperties;
import org.apache.hudi.common.model.HoodieBaseFile;
import org.apache.hudi.common.model.HoodieLogFile;
import org.apache.hudi.common.schema.HoodieSchema;
import org.apache.hudi.common.table.HoodieTableConfig;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.table.HoodieTableVersion;
import org.apache.hudi.common.table.log.InstantRange;
import org.apache.hudi.common.table.read.BufferedRecord;
import org.apache.hudi.common.table.read.HoodieFileGroupReader;
import org.apache.hudi.common.util.Option;
import org.apache.hudi.common.util.SizeEstimator;
import org.apache.hudi.common.util.collection.ClosableIterator;
import org.apache.hudi.storage.StoragePath;
import org.apache.hudi.storage.StoragePathInfo;
import org.jspecify.annotations.Nullable;

/** Reads a file group through Hudi's library, with just the writes that the snapshot shows. */
final class FileGroup {
    /** No instant is later, so the library leaves the choice of blocks to {@link ShownWrites}. */
    private static final String END_OF_TIME = "99999999999999999";

    /** Beyond this the library moves the records of the logs to a temporary file. */
    static final long MAX_RECORD_BYTES = 128 << 20;

    /** What a value takes as an object of Avro's, beside its contents. */
    private static final long BYTES_PER_VALUE = 48;

    static {
        // The library measures keys with JOL, which would attach an agent to this JVM and start another.
        Stream.of("jol.skipInstallAttach", "jol.skipDynamicAttach", "jol.skipHotspotSAAttach")
                .forEach(key -> System.setProperty(key, "true"));
    }

    private final HoodieTableMetaClient table;
    private final MergeTask task;
    private final HoodieSchema schema;
    private final Map<String, Boolean> writes = new HashMap<>();

    FileGroup(Library library, MergeTask task) {
        this.task = task;
        table = library.open(task.table().basePath());
        schema = HoodieSchema.parse(task.table().schema());
        HoodieTableConfig config = table.getTableConfig();
        if (config.getOrderingFields().stream()
                .anyMatch(field -> schema.getField(field.split("\\.", 2)[0]).isEmpty())) {
            // Flink has named a field that the table lacks, and then let the later row win.
            List.of("hoodie.table.ordering.fields", "hoodie.table.precombine.field")
                    .forEach(config.getProps()::remove);
        }
    }

    Schema schema() {
        return schema.toAvroSchema();
    }

    /** Whether each write that the logs were found to hold is shown. */
    Map<String, Boolean> writes() {
        return Map.copyOf(writes);
    }

    /**
     * If of two versions of a row one always wins whole: the fields whose greater value wins. With none, or with equal
     * values, the later one does.
     */
    Optional<List<String>> orderingFields() {
        HoodieTableConfig config = table.getTableConfig();
        HoodieAvroReaderContext context = newContext();
        context.initRecordMerger(new TypedProperties());
        return config.getPartialUpdateMode().isPresent()
                ? Optional.empty()
                : switch (context.getMergeMode()) {
                    case COMMIT_TIME_ORDERING -> Optional.of(List.of());
                    case EVENT_TIME_ORDERING -> Optional.of(config.getOrderingFields());
                    case CUSTOM -> Optional.empty();
                };
    }

    /** The last word of the logs on each key, which may be that it is deleted. */
    void readLogs(Consumer<BufferedRecord<IndexedRecord>> records) throws IOException {
        try (HoodieFileGroupReader<IndexedRecord> reader = open(Option.empty());
                ClosableIterator<BufferedRecord<IndexedRecord>> all = reader.getLogRecordsOnly()) {
            checkIsIntact(reader.getReadStats().getTotalCorruptLogBlock());
            all.forEachRemaining(records);
        }
    }

    /** Before version 8 a write that failed may have left half a block in the log of one that did not. */
    private void checkIsIntact(long corruptBlocks) {
        if (corruptBlocks > 0
                && table.getTableConfig().getTableVersion().greaterThanOrEquals(HoodieTableVersion.EIGHT)) {
            throw new NyalaException(
                    ErrorCode.CORRUPT_FILE,
                    "one of these Hudi logs has a damaged block: "
                            + task.slice().logs().stream()
                                    .map(Details.File::path)
                                    .toList());
        }
    }

    /** All rows of the group. The library reads the base file too, a row at a time. */
    void readMerged(Consumer<IndexedRecord> rows) throws IOException {
        Option<HoodieBaseFile> base = Option.fromJavaOptional(
                task.slice().base().stream().findFirst().map(file -> new HoodieBaseFile(describe(file))));
        try (HoodieFileGroupReader<IndexedRecord> reader = open(base);
                ClosableIterator<IndexedRecord> all = reader.getClosableIterator()) {
            all.forEachRemaining(rows);
        }
    }

    private HoodieFileGroupReader<IndexedRecord> open(Option<HoodieBaseFile> base) {
        TypedProperties properties = new TypedProperties();
        properties.setProperty(HoodieMemoryConfig.MAX_MEMORY_FOR_MERGE.key(), Long.toString(MAX_RECORD_BYTES));
        properties.setProperty(HoodieCommonConfig.DISK_MAP_BITCASK_COMPRESSION_ENABLED.key(), "false");
        return HoodieFileGroupReader.<IndexedRecord>builder()
                .withReaderContext(newContext())
                .withHoodieTableMetaClient(table)
                .withLatestCommitTime(END_OF_TIME)
                .withAllowInflightInstants(true)
                .withDataSchema(schema)
                .withRequestedSchema(schema)
                .withProps(properties)
                .withPartitionPath(task.slice().partition())
                .withBaseFileOption(base)
                .withLogFiles(task.slice().logs().stream().map(file -> new HoodieLogFile(describe(file))))
                .build();
    }

    private HoodieAvroReaderContext newContext() {
        return new HoodieAvroReaderContext(
                table.getStorageConf(), table.getTableConfig(), Option.of(new ShownWrites()), Option.empty()) {
            // Its own walks all objects of a record by reflection, which takes most of a merge's time.
            @Override
            public SizeEstimator<BufferedRecord<IndexedRecord>> getRecordSizeEstimator() {
                return record -> sizeOf(record.getRecord());
            }

            // All rows of a base file count, whichever write they came from.
            @Override
            public ClosableIterator<IndexedRecord> applyInstantRangeFilter(ClosableIterator<IndexedRecord> rows) {
                return rows;
            }
        };
    }

    private static long sizeOf(@Nullable Object value) {
        return BYTES_PER_VALUE
                + switch (value) {
                    case IndexedRecord record ->
                        IntStream.range(0, record.getSchema().getFields().size())
                                .mapToLong(field -> sizeOf(record.get(field)))
                                .sum();
                    case Collection<?> items ->
                        items.stream().mapToLong(FileGroup::sizeOf).sum();
                    case Map<?, ?> entries -> sizeOf(entries.keySet()) + sizeOf(entries.values());
                    case CharSequence text -> text.length();
                    case ByteBuffer bytes -> bytes.remaining();
                    case null, default -> 0;
                };
    }

    private static StoragePathInfo describe(Details.File file) {
        return new StoragePathInfo(
                new StoragePath(file.path()), file.length(), false, (short) 0, 0, file.modificationTime());
    }

    private final class ShownWrites extends InstantRange {
        private static final long serialVersionUID = 1;

        ShownWrites() {
            super(null, null);
        }

        @Override
        public RangeType getRangeType() {
            return RangeType.EXACT_MATCH;
        }

        @Override
        public boolean isInRange(String instant) {
            return writes.computeIfAbsent(instant, task.table().commits()::shows);
        }
    }
}

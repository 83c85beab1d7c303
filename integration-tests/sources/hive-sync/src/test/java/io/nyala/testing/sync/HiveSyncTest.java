package io.nyala.testing.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.testing.hudi.HudiWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hudi.common.model.HoodieTableType;
import org.apache.thrift.TException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hudi's own sync tool keeps tables in both of its modes, over a Hive Metastore and over Glue alone. */
@Timeout(600)
class HiveSyncTest {
    private static final String FIELDS = """
            {"name": "id", "type": "int", "doc": "what it's known by"},
            {"name": "Name", "type": "string"},
            {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
            {"name": "seen", "type": {"type": "long", "logicalType": "timestamp-micros"}},
            {"name": "tags", "type": {"type": "array", "items": "long"}},
            {"name": "place", "doc": "where", "type": ["null", {"type": "record", "name": "place", "fields": [
                {"name": "from", "type": "string"}, {"name": "X", "type": "double"}]}], "default": null},
            {"name": "day", "type": "string", "doc": "when"}""";
    private static final Schema FIRST = schema(FIELDS);
    private static final Schema WIDER =
            schema(FIELDS + ", {\"name\": \"extra\", \"type\": [\"null\", \"long\"], \"default\": null}");
    private static final Map<String, String> COMMENTS = Map.of("sync_comment", "true");

    @AutoClose
    private static SyncTool tool;

    @TempDir
    Path directory;

    @BeforeAll
    static void startTool() throws IOException {
        tool = new SyncTool();
    }

    @Test
    void aTableIsKeptInStep() throws Exception {
        keepInStep(HoodieTableType.MERGE_ON_READ, 8, List.of(SyncTarget.fresh(Site.GLUE, "hms")));
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"MERGE_ON_READ, 8, jdbc", "COPY_ON_WRITE, 6, hms", "MERGE_ON_READ, 6, hms", "COPY_ON_WRITE, 8, jdbc"})
    void andSoInEachModeOnEachSite(HoodieTableType type, int version, String mode) throws Exception {
        keepInStep(type, version, onBothSites(mode).toList());
    }

    private static Stream<SyncTarget> onBothSites(String mode) {
        return Stream.of(Site.values()).map(site -> SyncTarget.fresh(site, mode));
    }

    private void keepInStep(HoodieTableType type, int version, List<SyncTarget> targets) throws Exception {
        boolean hasLogs = type == HoodieTableType.MERGE_ON_READ;
        List<String> snapshots = hasLogs ? List.of("t", "t_rt") : List.of("t");
        try (HudiWriter writer = create("table", type, version, "day")) {
            writer.insert(List.of(row(FIRST, 1, "one", "a"), row(FIRST, 2, "two", "b")));
            for (SyncTarget target : targets) {
                sync(target, writer, Map.of());
                for (String table : snapshots) {
                    target.awaitRows(table, "id, name, price, seen, day", "1, one, 0.01, 7, a", "2, two, 0.02, 7, b");
                }
            }

            writer.evolve(WIDER);
            writer.upsert(List.of(row(WIDER, 2, "deux", "b"), row(WIDER, 3, "three", "c")));
            for (SyncTarget target : targets) {
                sync(target, writer, COMMENTS);
                for (String table : snapshots) {
                    target.awaitRows(table, "name, extra, day", "one, NULL, a", "deux, 20, b", "three, 30, c");
                    assertRecordsAreWider(target, table);
                }
                if (hasLogs) {
                    target.awaitRows("t_ro", "name, extra, day", "one, NULL, a", "two, NULL, b", "three, 30, c");
                }
                misplace(target, "c");
            }

            writer.upsert(List.of(row(WIDER, 3, "trois", "c")));
            writer.deletePartition("day=a");
            for (SyncTarget target : targets) {
                sync(target, writer, Map.of("filter_pushdown_enabled", "true"));
                assertThat(target.partitions("t"))
                        .extracting(partition -> partition.getSd().getLocation())
                        .containsExactly(writer.location() + "/day=b", writer.location() + "/day=c");
                target.awaitRows("t", "name, day", "deux, b", "trois, c");
                // Had the tool been told of other types than its own, it would have replaced the columns.
                assertThat(commentsOf(target.record("t"))).containsKeys("id", "place");
            }
        }
    }

    private static void assertRecordsAreWider(SyncTarget target, String table) throws TException {
        Table record = target.record(table);
        assertThat(commentsOf(record)).containsEntry("place", "where").containsOnlyKeys("id", "place");
        if (target.mode().equals("jdbc")) {
            assertThat(record.getPartitionKeys().getFirst().getComment()).isEqualTo("when");
        }
        assertThat(target.partitions(table))
                .extracting(one ->
                        one.getValues() + " " + one.getSd().getCols().getLast().getName())
                .containsExactly("[a] extra", "[b] extra", "[c] extra");
    }

    private static Map<String, String> commentsOf(Table record) {
        return record.getSd().getCols().stream()
                .filter(column -> column.isSetComment() && !column.getComment().isEmpty())
                .collect(Collectors.toMap(FieldSchema::getName, FieldSchema::getComment));
    }

    private void misplace(SyncTarget target, String day) throws TException {
        try (MetastoreConnection client = target.site().connect()) {
            Partition partition = client.get_partition(target.database(), "t", List.of(day));
            partition.getSd().setLocation("file:" + directory.resolve("elsewhere"));
            client.alter_partition(target.database(), "t", partition);
        }
    }

    @Test
    @Tag("slow")
    void theToolsOldDriverIsToldWhyAStatementFails() throws Exception {
        try (HudiWriter writer = create("table", HoodieTableType.COPY_ON_WRITE, 8, "day")) {
            writer.insert(List.of(row(FIRST, 1, "one", "a")));
            SyncTarget target = SyncTarget.fresh(Site.HIVE, "jdbc");
            assertThat(tool.sync(target.settings(writer.location(), Map.of("table_properties", "quote=it's"))))
                    .contains("SYNTAX_ERROR");
        }
    }

    @Tag("slow")
    @Test
    void theToolTurnsFromAStandbyToTheActiveCatalogd() throws Exception {
        try (HudiWriter writer = create("table", HoodieTableType.COPY_ON_WRITE, 8, "day");
                Standby standby = new Standby()) {
            writer.insert(List.of(row(FIRST, 1, "one", "a")));
            // Each client picks an address at random.
            for (int i = 0; i < 8; i++) {
                SyncTarget target = SyncTarget.fresh(Site.HIVE, "hms");
                sync(target, writer, Map.of("metastore.uris", standby.uri() + "," + Site.HIVE.metastoreUri()));
                target.awaitRows("t", "name", "one");
            }
        }
    }

    /** The tool then makes a table under another name, drops the old one and renames the new. */
    @Tag("slow")
    @Test
    void aTableWithoutPartitionsIsPointedAtANewLocation() throws Exception {
        Map<String, String> settings = Map.of(
                "partition_fields", "",
                "partition_extractor_class", "org.apache.hudi.hive.NonPartitionedExtractor",
                "support_timestamp", "true");
        try (HudiWriter old = create("old", HoodieTableType.COPY_ON_WRITE, 8, "");
                HudiWriter current = create("new", HoodieTableType.COPY_ON_WRITE, 8, "")) {
            old.insert(List.of(row(FIRST, 1, "one", "a")));
            current.insert(List.of(row(FIRST, 2, "two", "b")));
            for (SyncTarget target :
                    Stream.of("jdbc", "hms").flatMap(HiveSyncTest::onBothSites).toList()) {
                sync(target, old, settings);
                target.awaitRows("t", "name, cast(seen as string)", "one, 1970-01-01 00:00:00.000007000");
                sync(target, current, settings);
                target.awaitRows("t", "name, day", "two, b");
                assertThat(target.site().rows("show tables in " + target.database()))
                        .containsExactly("t");
            }
            assertThat(directory.resolve("old/.hoodie")).isDirectory();
        }
    }

    /** Other engines may be able to. */
    @Tag("slow")
    @Test
    void aTableThatNyalaCannotReadIsSyncedAllTheSame() throws Exception {
        try (HudiWriter writer = create("table", HoodieTableType.MERGE_ON_READ, 6, "day")) {
            writer.insert(List.of(row(FIRST, 1, "one", "a")));
            Path properties = directory.resolve("table/.hoodie/hoodie.properties");
            writer.evolve(WIDER);
            SyncTarget target = SyncTarget.fresh(Site.HIVE, "jdbc");
            String readable = Files.readString(properties);
            String unreadable = readable.replace("OverwriteWithLatestAvroPayload", "PayloadOfOurOwn");
            rewrite(properties, unreadable);
            sync(target, writer, Map.of());

            rewrite(properties, readable);
            writer.upsert(List.of(row(WIDER, 2, "two", "b"), row(WIDER, 3, "three", "c")));
            rewrite(properties, unreadable);
            sync(target, writer, COMMENTS);

            assertRecordsAreWider(target, "t_rt");
            assertThatThrownBy(() -> target.site().rows("select * from " + target.database() + ".t_rt"))
                    .hasMessageContaining("PayloadOfOurOwn");
        }
    }

    private static void rewrite(Path file, String text) throws IOException {
        Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
        Files.writeString(file, text);
    }

    private static void sync(SyncTarget target, HudiWriter writer, Map<String, String> more) throws IOException {
        assertThat(tool.sync(target.settings(writer.location(), more)))
                .as("%s", target)
                .isEqualTo("synced");
    }

    private HudiWriter create(String name, HoodieTableType type, int version, String partitionField)
            throws IOException {
        return new HudiWriter(
                "file:" + directory.resolve(name),
                new Configuration(),
                FIRST,
                new HudiWriter.Options(type, version, "id", partitionField, "", Map.of()));
    }

    private static Schema schema(String fields) {
        return new Schema.Parser().parse("{\"type\": \"record\", \"name\": \"t\", \"fields\": [" + fields + "]}");
    }

    private static GenericRecord row(Schema schema, int id, String name, String day) {
        GenericRecord row = new GenericData.Record(schema);
        row.put("id", id);
        row.put("Name", name);
        row.put("price", ByteBuffer.wrap(new byte[] {(byte) id}));
        row.put("seen", 7L);
        row.put("tags", List.of());
        row.put("day", day);
        if (schema.getField("extra") != null) {
            row.put("extra", 10L * id);
        }
        return row;
    }
}

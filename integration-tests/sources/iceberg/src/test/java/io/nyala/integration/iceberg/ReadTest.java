package io.nyala.integration.iceberg;

import static io.nyala.integration.iceberg.Library.record;
import static io.nyala.integration.iceberg.Library.row;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that the library has written. */
class ReadTest {
    private static final Schema SCHEMA = new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "word", Types.StringType.get()),
            optional(3, "part", Types.IntegerType.get()));

    @AutoClose
    private static final Lake lake = Lake.onHive("reads");

    private static Table create(String name, String... properties) {
        return lake.create(
                name,
                SCHEMA,
                PartitionSpec.unpartitioned(),
                properties.length == 0 ? Map.of() : Map.of(properties[0], properties[1]));
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void deletesApplyByPositionKeyPartitionAndSequence(String format) throws Exception {
        String name = "deletes_" + format;
        Table table = create(name, "write.format.default", format);
        table.updateSpec().addField("part").commit();
        List<DataFile> files = Library.append(
                table,
                row(table, 1, "a", 0),
                row(table, 2, null, 0),
                row(table, 3, "c", 0),
                row(table, 4, "d", 0),
                row(table, 2, null, 1),
                row(table, 4, "d", 1),
                row(table, 5, "e", 1));
        Schema both = table.schema().select("id", "word");
        Schema id = table.schema().select("id");

        table.newRowDelta()
                .addDeletes(Library.positionDeletes(table, files.getFirst(), 0))
                .addDeletes(Library.equalityDeletes(
                        table,
                        files.getFirst().partition(),
                        both,
                        List.of(record(both.asStruct(), 2, null), record(both.asStruct(), 3, null))))
                .addDeletes(Library.equalityDeletes(table, null, id, List.of(record(id.asStruct(), 4))))
                .addRows(Library.dataFile(table, List.of(row(table, 4, "same commit", 0))))
                .commit();

        lake.assertRows(name, "3, c, 0", "2, NULL, 1", "5, e, 1", "4, same commit, 0");
        assertThat(lake.rows("select count(*), min(part), max(id) from " + name))
                .containsExactly("4, 0, 5");
        table.updateSchema()
                .deleteColumn("word")
                .updateColumn("id", Types.LongType.get())
                .commit();
        assertThat(lake.rows("select * from " + name)).containsExactlyInAnyOrder("3, 0", "2, 1", "5, 1", "4, 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    @Tag("slow")
    void positionsRunOnThroughRowGroups(String format) throws Exception {
        String name = "long_" + format;
        Table table = lake.create(
                name,
                SCHEMA,
                PartitionSpec.unpartitioned(),
                Map.of(
                        "write.format.default",
                        format,
                        "write.parquet.row-group-size-bytes",
                        "100000",
                        "write.orc.stripe-size-bytes",
                        "100000",
                        "write.avro.compression-codec",
                        "uncompressed"));
        // Long enough for an Avro file of two pieces.
        DataFile file = Library.append(
                        table,
                        IntStream.range(0, 20_000)
                                .mapToObj(i -> row(table, i, i + "x".repeat(250)))
                                .toList())
                .getFirst();
        Schema id = table.schema().select("id");
        table.newRowDelta()
                .addDeletes(Library.positionDeletes(table, file, 0, 4096, 19_999))
                .addDeletes(Library.equalityDeletes(
                        table,
                        null,
                        id,
                        IntStream.range(10_000, 19_000)
                                .mapToObj(i -> record(id.asStruct(), i))
                                .toList()))
                .commit();

        lake.execute("delete from %s where id = 19998".formatted(name));

        assertThat(lake.rows("select count(*), min(id), max(id), sum(abs(id - file__position)) from " + name))
                .containsExactly("10996, 1, 19997, 0");
        assertThat(lake.rows("select count(*) from " + name)).containsExactly("10996");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void columnsGoByIdAtEveryDepth(String format) throws Exception {
        String name = "evolved_" + format;
        Table table = lake.create(
                name,
                new Schema(
                        optional(1, "a", Types.IntegerType.get()),
                        optional(2, "b", Types.FloatType.get()),
                        optional(3, "c", Types.DecimalType.of(5, 2)),
                        optional(4, "gone", Types.StringType.get()),
                        optional(
                                5,
                                "items",
                                Types.ListType.ofOptional(
                                        6,
                                        Types.StructType.of(
                                                optional(7, "x", Types.IntegerType.get()),
                                                optional(8, "y", Types.IntegerType.get()))))),
                PartitionSpec.unpartitioned(),
                Map.of("write.format.default", format));
        Library.append(
                table,
                row(
                        table,
                        1,
                        2.5f,
                        new BigDecimal("3.25"),
                        "old",
                        List.of(record(table.schema().findType("items.element"), 4, 5))));
        long first = table.currentSnapshot().snapshotId();

        table.updateSchema()
                .updateColumn("a", Types.LongType.get())
                .updateColumn("b", Types.DoubleType.get())
                .updateColumn("c", Types.DecimalType.of(30, 2))
                .renameColumn("a", "b")
                .renameColumn("b", "a")
                .deleteColumn("gone")
                .deleteColumn("items.element.x")
                .renameColumn("items.element.y", "z")
                .commit();
        table.updateSchema()
                .addColumn("gone", Types.StringType.get())
                .addColumn("items", "x", Types.IntegerType.get())
                .commit();

        assertThat(lake.rows("select b, a, c, gone, items from %s where b = 1 and a > 2".formatted(name)))
                .containsExactly("1, 2.5, 3.25, NULL, [{\"z\":5,\"x\":null}]");
        assertThat(lake.rows("select * from %s for system_version as of %d where a = 1".formatted(name, first)))
                .containsExactly("1, 2.5, 3.25, old, [{\"x\":4,\"y\":5}]");
    }

    @Test
    @Tag("slow")
    void anEqualityDeleteMayCompareAFieldOfAStruct() throws Exception {
        Type inner = Types.StructType.of(
                optional(3, "other", Types.IntegerType.get()), optional(4, "k", Types.IntegerType.get()));
        Table table = lake.create(
                "inner_key",
                new Schema(optional(1, "id", Types.IntegerType.get()), optional(2, "s", inner)),
                PartitionSpec.unpartitioned(),
                Map.of());
        Library.append(table, row(table, 1, record(inner, 8, 7)), row(table, 2, record(inner, 7, 8)), row(table, 3));
        Schema key = table.schema().select("s.k");

        table.newRowDelta()
                .addDeletes(Library.equalityDeletes(
                        table, null, key, List.of(record(key.asStruct(), record(key.findType("s"), 7)))))
                .commit();

        assertThat(lake.rows("select id from inner_key")).containsExactlyInAnyOrder("2", "3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    @Tag("slow")
    void filesOfAHiveTableGetIdsFromTheMappingAndValuesFromTheirPartition(String format) throws Exception {
        lake.execute("create table hive_%s stored as %s as select 'w' word, 7 id".formatted(format, format));
        String path = lake.rows("select input__file__name from hive_" + format).getFirst();
        Table table = lake.create(
                "migrated_" + format,
                SCHEMA,
                PartitionSpec.builderFor(SCHEMA).identity("part").build(),
                Map.of("schema.name-mapping.default", NameMappingParser.toJson(MappingUtil.create(SCHEMA))));
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(path)
                        .withFormat(format)
                        .withRecordCount(1)
                        .withFileSizeInBytes(table.io().newInputFile(path).getLength())
                        .withPartitionPath("part=9")
                        .build())
                .commit();

        lake.execute("alter table migrated_%s change word text string".formatted(format));

        assertThat(lake.rows("select id, text, part from migrated_" + format)).containsExactly("7, w, 9");
    }

    @Test
    void manifestsPruneFilesAndFootersCountRows() throws Exception {
        lake.execute(
                "create table pruned (id int, ts timestamp) partitioned by spec (day(ts), bucket(2, id)) stored as iceberg",
                "insert into pruned values (1, '2024-01-01 10:00:00'), (3, '2024-01-01 11:00:00'), (1, '2024-01-02 10:00:00'), (3, '2024-01-02 11:00:00')");

        assertThat(lake.filesOpened("select * from pruned")).isEqualTo(4);
        assertThat(lake.filesOpened("select * from pruned where ts >= '2024-01-02'"))
                .isEqualTo(2);
        assertThat(lake.filesOpened("select * from pruned where id = 3 and ts < '2024-01-02'"))
                .isEqualTo(1);
        assertThat(lake.filesOpened(
                        "select * from pruned where ts between '2024-01-01 12:00:00' and '2024-01-01 13:00:00'"))
                .isZero();
        assertThat(lake.profile("select count(*) from pruned")).contains("RowGroupsFromFooters: 4");
    }

    @Test
    @Tag("slow")
    void whatIsNotHonouredIsRefusedByName(@TempDir Path root) throws Exception {
        Table third = new HadoopTables(Lake.hadoop())
                .create(
                        SCHEMA,
                        PartitionSpec.unpartitioned(),
                        Map.of("format-version", "3"),
                        root.toUri().toString());
        lake.execute("create external table third stored as iceberg location '%s'".formatted(root.toUri()));
        DataFile file = Library.append(third, row(third, 1, "a", 0)).getFirst();
        third.updateSchema()
                .addColumn("added", Types.IntegerType.get(), Expressions.lit(5))
                .commit();
        assertThat(lake.rows("select * from third")).containsExactly("1, a, 0, 5");
        lake.assertFails("insert into third (id) values (2)", "only reads", "version 3");

        third.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(third.spec())
                        .ofPositionDeletes()
                        .withPath(third.location() + "/v.puffin")
                        .withFormat(FileFormat.PUFFIN)
                        .withFileSizeInBytes(99)
                        .withRecordCount(1)
                        .withReferencedDataFile(file.location())
                        .withContentOffset(4)
                        .withContentSizeInBytes(40)
                        .build())
                .commit();
        lake.assertFails("select count(*) from third", "deletion vectors");
        third.updateSchema()
                .addColumn("fine", Types.TimestampNanoType.withoutZone())
                .commit();
        lake.assertFails("select id from third", "timestamp_ns", "`fine`");
        lake.execute("drop table third");
    }

    @Test
    void aLostFileIsAnErrorThatNamesIt() throws Exception {
        Table table = create("holed");
        DataFile file = Library.append(table, row(table, 1)).getFirst();

        table.io().deleteFile(file.location());

        lake.assertFails("select count(*) from holed", "FILE_NOT_FOUND", file.location());
    }

    @Test
    void anEarlierSnapshotHasThePartitionValuesOfAColumnThatWasWidened() throws Exception {
        Schema schema = new Schema(optional(1, "f", Types.FloatType.get()), optional(2, "i", Types.IntegerType.get()));
        Table table = lake.create(
                "widened",
                schema,
                PartitionSpec.builderFor(schema).identity("f").identity("i").build(),
                Map.of());
        Library.append(table, row(table, 1.5f, -7));
        long first = table.currentSnapshot().snapshotId();
        table.updateSchema()
                .updateColumn("f", Types.DoubleType.get())
                .updateColumn("i", Types.LongType.get())
                .commit();

        assertThat(lake.rows("select * from widened for system_version as of " + first))
                .containsExactly("1.5, -7");
        Library.append(table, row(table, 2.5, 8L));
        assertThat(lake.rows("select * from widened for system_version as of " + first))
                .containsExactly("1.5, -7");
        lake.assertRows("widened", "1.5, -7", "2.5, 8");
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "0002-01-01T00:00:00")
    void aKeyOutsideItsRangeIsNotTakenForAnother(LocalDateTime other) throws Exception {
        String name = other == null ? "null_key" : "ancient_key";
        Schema key = new Schema(optional(1, "ts", Types.TimestampType.withoutZone()));
        Table table = lake.create(name, key, PartitionSpec.unpartitioned(), Map.of());
        LocalDateTime usual = LocalDateTime.parse("2000-01-01T00:00:00");
        Library.append(table, row(table, LocalDateTime.parse("0001-01-01T00:00:00")), row(table, usual), row(table));

        table.newRowDelta()
                .addDeletes(Library.equalityDeletes(table, null, key, List.of(row(table, usual))))
                .commit();
        assertThat(lake.rows("select count(*) from " + name)).containsExactly("2");

        table.newRowDelta()
                .addDeletes(Library.equalityDeletes(table, null, key, List.of(row(table, other))))
                .commit();
        lake.assertFails("select count(*) from " + name, "which rows are deleted", "`ts`");
    }

    @Test
    @Tag("slow")
    void filesMayLieBesideTheLogOfDeltaLake(@TempDir Path data) throws Exception {
        Files.createDirectory(data.resolve("_delta_log"));
        Files.writeString(data.resolve("_delta_log/00000000000000000000.json"), "{}");
        Table table = create("uniform", "write.data.path", data.toUri().toString());
        AppendFiles append = table.newAppend();
        for (int id = 0; id < 16; id++) {
            append.appendFile(Library.dataFile(table, List.of(row(table, id))));
        }
        append.commit();

        assertThat(lake.rows("select sum(id) from uniform")).containsExactly("120");
    }
}

package io.nyala.integration.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type and transform, from the library to Nyala and back. */
class TypesTest {
    private static final Schema SCHEMA = new Schema(
            required(1, "id", Types.IntegerType.get()),
            optional(2, "flag", Types.BooleanType.get()),
            optional(3, "Big", Types.LongType.get()),
            optional(4, "single", Types.FloatType.get()),
            optional(5, "wide", Types.DoubleType.get()),
            optional(6, "d9", Types.DecimalType.of(9, 2)),
            optional(7, "d18", Types.DecimalType.of(18, 4)),
            optional(8, "d38", Types.DecimalType.of(38, 3)),
            optional(9, "born", Types.DateType.get()),
            optional(10, "clock", Types.TimeType.get()),
            optional(11, "wall", Types.TimestampType.withoutZone()),
            optional(12, "instant", Types.TimestampType.withZone()),
            optional(13, "word", Types.StringType.get()),
            optional(14, "token", Types.UUIDType.get()),
            optional(15, "code", Types.FixedType.ofLength(3)),
            optional(16, "bytes", Types.BinaryType.get()),
            optional(17, "items", Types.ListType.ofRequired(20, Types.UUIDType.get())),
            optional(
                    18,
                    "pairs",
                    Types.MapType.ofOptional(
                            21, 22, Types.IntegerType.get(), Types.ListType.ofOptional(23, Types.StringType.get()))),
            optional(
                    19,
                    "place",
                    Types.StructType.of(
                            required(24, "zip", Types.IntegerType.get()),
                            optional(
                                    25,
                                    "tags",
                                    Types.MapType.ofRequired(26, 27, Types.StringType.get(), Types.LongType.get())))));

    @AutoClose
    private static final Lake lake = Lake.onHive("types");

    private static List<Record> sample(Table table) {
        Type place = table.schema().findType("place");
        UUID low = UUID.fromString("0123abcd-0000-4000-8000-00000000000f");
        UUID high = UUID.fromString("f123abcd-0000-4000-8000-00000000000f");
        return List.of(
                Library.row(
                        table,
                        1,
                        true,
                        Long.MAX_VALUE,
                        1.5f,
                        -2.25,
                        new BigDecimal("1234567.89"),
                        new BigDecimal("-12345678901234.5678"),
                        new BigDecimal("12345678901234567890123456789012345.678"),
                        LocalDate.of(2024, 2, 29),
                        LocalTime.of(23, 59, 59, 123_456_000),
                        LocalDateTime.parse("2024-02-29T23:30:01.000001"),
                        OffsetDateTime.parse("2024-06-01T12:00:00Z"),
                        "a string of well over sixteen letters",
                        high,
                        "abc".getBytes(UTF_8),
                        ByteBuffer.wrap("xyz".getBytes(UTF_8)),
                        List.of(low, high),
                        Map.of(7, Arrays.asList("a", null)),
                        Library.record(place, 10, Map.of("k", 1L))),
                Library.row(
                        table,
                        -2,
                        false,
                        -1L,
                        Float.NaN,
                        0.5,
                        new BigDecimal("-0.01"),
                        new BigDecimal("0.0001"),
                        new BigDecimal("-1.001"),
                        LocalDate.of(1500, 3, 1),
                        LocalTime.MIDNIGHT,
                        LocalDateTime.parse("1500-03-01T01:02:03"),
                        OffsetDateTime.parse("1969-12-31T23:00:00Z"),
                        "😀 é/=%",
                        low,
                        "a z".getBytes(UTF_8),
                        ByteBuffer.wrap("b".getBytes(UTF_8)),
                        List.of(),
                        Map.of(),
                        Library.record(place, -5, null)),
                Library.row(table, 3));
    }

    private static Table create(String name, String format, PartitionSpec spec) {
        return lake.create(name, SCHEMA, spec, Map.of("write.format.default", format));
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void eachEngineReadsWhatTheOtherWrites(String format) throws Exception {
        Table theirs = create("theirs_" + format, format, PartitionSpec.unpartitioned());
        DataFile model = Library.append(theirs, sample(theirs)).getFirst();
        Table ours = create("ours_" + format, format, PartitionSpec.unpartitioned());

        lake.execute("insert into ours_%s select * from theirs_%s".formatted(format, format));

        lake.assertRows("ours_" + format, Library.rows(theirs).toArray(String[]::new));
        ours.refresh();
        DataFile written = Library.tasks(ours).getFirst().file();
        assertThat(written.format()).isEqualTo(model.format());
        if (format.equals("parquet")) {
            for (String column : List.of(
                    "id",
                    "flag",
                    "Big",
                    "single",
                    "wide",
                    "d9",
                    "d18",
                    "d38",
                    "born",
                    "clock",
                    "wall",
                    "instant",
                    "word",
                    "code",
                    "bytes",
                    "place.zip")) {
                int id = ours.schema().findField(column).fieldId();
                assertThat(metrics(written, id)).as(column).isEqualTo(metrics(model, id));
            }
        }
    }

    private static List<Object> metrics(DataFile file, int id) {
        return Stream.<Map<Integer, ?>>of(
                        file.valueCounts(),
                        file.nullValueCounts(),
                        file.nanValueCounts(),
                        file.lowerBounds(),
                        file.upperBounds())
                .<Object>map(metric -> metric.get(id))
                .toList();
    }

    @Test
    @Tag("slow")
    void rowsGoToThePartitionsThatTheLibraryGivesThem() throws Exception {
        Table source = create("unsorted", "parquet", PartitionSpec.unpartitioned());
        Library.append(source, sample(source));
        PartitionSpec.Builder identities = PartitionSpec.builderFor(SCHEMA);
        SCHEMA.columns().stream()
                .filter(column -> column.type().isPrimitiveType())
                .forEach(column -> identities.identity(column.name()));
        PartitionSpec.Builder others = PartitionSpec.builderFor(SCHEMA)
                .year("born")
                .month("wall")
                .hour("instant")
                .alwaysNull("flag")
                .identity("place.zip");
        List.of("id", "Big", "d9", "d38", "born", "clock", "wall", "word", "token", "code", "bytes")
                .forEach(column -> others.bucket(column, 97));
        List.of("id", "d18", "word", "bytes").forEach(column -> others.truncate(column, 2));

        for (PartitionSpec spec : List.of(identities.build(), others.build())) {
            String name = "sorted_" + spec.fields().size();
            Table table = create(name, "parquet", spec);
            lake.execute("insert into %s select * from unsorted".formatted(name));

            table.refresh();
            assertThat(Library.tasks(table).stream()
                            .map(task ->
                                    table.spec().partitionToPath(task.file().partition())))
                    .containsExactlyInAnyOrderElementsOf(sample(table).stream()
                            .map(row -> Library.partitionOf(table, row).toPath())
                            .toList());
            assertThat(lake.rows("select * from " + name)).containsExactlyInAnyOrderElementsOf(Library.rows(source));
        }
    }

    @Test
    void conditionsOnEachTypeLoseNoRow() throws Exception {
        Table table = create(
                "filtered",
                "parquet",
                PartitionSpec.builderFor(SCHEMA)
                        .hour("instant")
                        .day("wall")
                        .truncate("word", 1)
                        .bucket("token", 8)
                        .bucket("d9", 8)
                        .build());
        Library.append(table, sample(table));

        for (String condition : List.of(
                "flag and big > 0 and single = 1.5 and wide < -2 and d9 = 1234567.89 and d38 > 5 and born >= '2024-02-29'",
                "clock > '23' and token > 'a' and token = 'f123abcd-0000-4000-8000-00000000000f' and word < '\uFFFD' and code = cast('abc' as binary)",
                "wall > '2024-02-29 23:30:01.000000999' and wall < '2024-02-29 23:30:01.000001001' and wall != '2024-02-29 23:30:01.000001001'")) {
            assertThat(lake.rows("select id from filtered where " + condition))
                    .as(condition)
                    .containsExactly("1");
        }
        assertThat(lake.rows("select id from filtered where word > '\uFFFD' and single != 1.5"))
                .containsExactly("-2");
        assertThat(lake.rows("select id from filtered where wall is null and word is null"))
                .containsExactly("3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    @Tag("slow")
    void onlyInstantsFollowTheTimeZone(String format) throws Exception {
        Schema schema = SCHEMA.select("id", "wall", "instant");
        String name = "zoned_" + format;
        Table table = lake.create(
                name,
                schema,
                PartitionSpec.builderFor(schema).hour("instant").build(),
                Map.of("write.format.default", format));
        try (Lake session = lake.newSession()) {
            session.execute(
                    "set timezone='America/New_York'",
                    "insert into %s values (1, '2023-11-05 01:30:00', '2023-11-05 01:30:00')".formatted(name));

            table.refresh();
            assertThat(Library.rows(table)).containsExactly("1, 2023-11-05 01:30:00.0, 2023-11-05 05:30:00.0");
            assertThat(session.rows("select * from %s where instant = '2023-11-05 01:30:00'".formatted(name)))
                    .containsExactly("1, 2023-11-05 01:30:00.0, 2023-11-05 01:30:00.0");
            session.assertFails("update %s set id = 2".formatted(name), "two instants in America/New_York");
        }
    }

    @Test
    void valuesThatAColumnCannotHoldAreRefused() throws Exception {
        create(
                "strict",
                "parquet",
                PartitionSpec.builderFor(SCHEMA).identity("word").build());

        lake.assertFails("insert into strict (id) values (1), (null)", "`id` is required");
        lake.assertFails("insert into strict (id, token) values (1, '1-1-1-1-1')", "`token`", "uuid");
        lake.assertFails("insert into strict (id, clock) values (1, '25:00')", "`clock`", "time");
        lake.assertFails("insert into strict (id, code) values (1, cast('ab' as binary))", "exactly 3 bytes");
        lake.assertFails("insert into strict (id, word) values (1, unhex('ff'))", "must be UTF-8");
        lake.assertRows("strict");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void aValueThatIsReadAsNullIsNotWrittenBack(String format) throws Exception {
        String name = "ancient_" + format;
        Table table = lake.create(
                name,
                SCHEMA.select("id", "wall"),
                PartitionSpec.unpartitioned(),
                Map.of("write.format.default", format));
        Library.append(table, Library.row(table, 1, LocalDateTime.parse("0001-01-01T00:00:00")));

        assertThat(lake.rows("select * from " + name)).containsExactly("1, NULL");
        lake.assertFails("update %s set id = 2".formatted(name), "`wall`", "outside the range");
        lake.assertFails(
                "merge into %s t using (select 1 id) s on t.id = s.id when matched then update set id = 2"
                        .formatted(name),
                "outside the range");
        lake.execute("update %s set wall = '2000-01-01' where id = 1".formatted(name));
        lake.assertRows(name, "1, 2000-01-01 00:00:00.0");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void norIsAnInstantBeyondTheEndOfTheClock(boolean isPartition) throws Exception {
        Schema schema = SCHEMA.select("id", "instant");
        String name = "endless_" + isPartition;
        Table table = lake.create(
                name,
                schema,
                isPartition
                        ? PartitionSpec.builderFor(schema).identity("instant").build()
                        : PartitionSpec.unpartitioned(),
                Map.of());
        Library.append(table, Library.row(table, 1, OffsetDateTime.parse("9999-12-31T23:59:59Z")));

        try (Lake session = lake.newSession()) {
            session.execute("set timezone='Europe/Berlin'");
            session.assertFails("update %s set id = 2".formatted(name), "`instant`", "outside the range");
            assertThat(session.rows("select * from %s where instant is null".formatted(name)))
                    .containsExactly("1, NULL");
            session.execute("set abort_on_error=true");
            session.assertFails("select * from " + name, "outside the range");
            assertThat(session.rows("select id from " + name)).containsExactly("1");
        }
        lake.execute("update %s set id = 2".formatted(name));
        lake.assertRows(name, "2, 9999-12-31 23:59:59.0");
    }
}

package io.nyala.storage.parquet;

import static io.nyala.storage.parquet.TestScans.allOf;
import static io.nyala.storage.parquet.TestScans.rows;
import static io.nyala.storage.parquet.TestScans.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.parquet.TestScans.Filter;
import io.nyala.storage.scan.ColumnMatching;
import io.nyala.storage.scan.FileRange;
import io.nyala.storage.scan.ScanSpec;
import io.nyala.storage.scan.TableScan;
import io.nyala.storage.scan.ValueDomain;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scan's own work, seen through Parquet: skipping, matching, filtering and sharing. */
class ParquetScanTest {
    private static final int ROWS = 200_000;
    private static final Field ID = new Field("id", SqlType.BIGINT);
    private static final Field NAME = new Field("name", SqlType.STRING);

    /** Ten row groups, with ids from 0 and a nested column between the two that are read. */
    private static DataFile file;

    @BeforeAll
    static void write(@TempDir Path directory) throws IOException {
        file = TestFiles.write(
                directory.resolve("file"),
                "optional int32 ID; optional group pair { optional int32 a; repeated int32 b; } optional binary name;",
                ROWS,
                (group, row) -> group.append("ID", row).append("name", "name" + row % 3),
                builder -> builder.withRowGroupRowCountLimit(ROWS / 10));
    }

    private static Value number(long value) {
        return new Value.OfLong(value);
    }

    private static long numberOf(Value value) {
        return ((Value.OfLong) value).value();
    }

    private static List<Value> firstRow(ColumnMatching matching, Field... fields) {
        return rows(scan(file, allOf(List.of(fields), matching, ReadOptions.DEFAULT))).stream()
                .min((left, right) -> left.getFirst().compareTo(right.getFirst()))
                .orElseThrow();
    }

    @Test
    void progressRisesWithTheRowsAndCountsWhatIsSkipped() {
        TableScan scan = scan(file, allOf(List.of(new Field("id", SqlType.decimal(20, 2)))));
        scan.narrow(0, ValueDomain.in(List.of(new Value.OfWide(0, 500), new Value.OfWide(0, 19_999_900))));
        List<Long> seen = new ArrayList<>();

        rows(scan, new TestScans.Filter(0, value -> {
            if (((Value.OfWide) value).low() % 100_000 == 0) {
                seen.add(scan.counters().get("RangeDoneBytes"));
            }
            return true;
        }));

        assertThat(seen).isSorted().allMatch(done -> done < file.length());
        assertThat(seen.stream().distinct()).hasSizeGreaterThan(4);
        assertThat(scan.counters())
                .containsEntry("RangeBytes", file.length())
                .containsEntry("RangeDoneBytes", file.length());
    }

    @Test
    void skipsRowGroupsOutsideTheDomain() {
        TableScan scan = scan(file, allOf(List.of(new Field("id", SqlType.decimal(20, 2)))));
        scan.narrow(0, ValueDomain.in(List.of(new Value.OfWide(0, 500), new Value.OfWide(0, 19_999_900))));
        assertThat(rows(scan)).hasSize(ROWS / 5);
        assertThat(scan.counters()).containsEntry("RowGroupsRead", 2L).containsEntry("RowGroupsSkipped", 8L);
        assertThat(scan.counters().get("LocalReadBytes"))
                .isEqualTo(scan.counters().get("ReadBytes"))
                .isBetween(1L, file.length() / 3);
    }

    @Test
    void aDomainThatTightensMidwaySkipsEvenWhatWasReadAhead() {
        TableScan scan = scan(file, allOf(List.of(ID)));
        Filter narrowing = new Filter(0, _ -> {
            scan.narrow(0, ValueDomain.ONLY_NULL);
            return true;
        });
        assertThat(rows(scan, narrowing)).hasSize(ROWS / 10);
    }

    @Test
    void countsRowsFromTheCachedFooterAlone() {
        rows(scan(file, allOf(List.of())));
        TableScan scan = scan(file, allOf(List.of()));
        assertThat(rows(scan)).hasSize(ROWS);
        assertThat(scan.counters()).containsEntry("ReadBytes", 0L);
    }

    @Test
    void partitionValuesAreConstantsThatPruneFiles() {
        List<Field> partitioning = List.of(new Field("year", SqlType.INT));
        ScanSpec spec = new ScanSpec(
                List.of(ID), partitioning, List.of(1), List.of(0), ColumnMatching.NAME, ReadOptions.DEFAULT);
        List<FileRange> ranges = Stream.of(2020, 2021)
                .map(year -> new FileRange(
                        file, ParquetFormat.INSTANCE, new ByteRange(0, file.length()), List.of(number(year))))
                .toList();
        TableScan scan = TestScans.STORAGE.scan(spec, ranges, MemoryAccount.UNCOUNTED);
        scan.narrow(0, ValueDomain.above(number(2020), false));
        assertThat(rows(scan).stream().distinct()).containsExactly(List.of(number(2021)));
        assertThat(scan.counters()).containsEntry("FileRangesOpened", 1L).containsEntry("FileRangesSkipped", 1L);
    }

    @Test
    void matchesByNameAndThenByPosition() {
        Field renamed = new Field("key", SqlType.INT);
        Field shortName = new Field("name", SqlType.varchar(2));
        Field added = new Field("added", SqlType.STRING);
        assertThat(firstRow(ColumnMatching.NAME_THEN_POSITION, renamed, shortName, added))
                .containsExactly(number(0), Value.ofText("na"), Value.NULL);
        assertThat(firstRow(ColumnMatching.NAME, renamed)).containsExactly(Value.NULL);
        assertThat(firstRow(ColumnMatching.POSITION, new Field("name", SqlType.INT)))
                .containsExactly(number(0));
    }

    @Test
    void warnsWhenNameAndPositionDisagree() {
        TableScan scan = scan(file, allOf(List.of(NAME)));
        rows(scan);
        assertThat(scan.warnings()).singleElement().asString().contains("`name`", file.path());
    }

    @Test
    void namesTheFileAndColumnOfAMismatch() {
        assertThatThrownBy(() -> firstRow(ColumnMatching.NAME, new Field("name", SqlType.INT)))
                .hasMessageContainingAll("SCHEMA_MISMATCH", "`name`", file.path());
        assertThatThrownBy(() -> firstRow(ColumnMatching.NAME, new Field("pair", SqlType.INT)))
                .hasMessageContainingAll("SCHEMA_MISMATCH", "STRUCT<a:INT,b:ARRAY<INT>>");
    }

    @Test
    void dropsAnOptionalFilterThatPassesNearlyAll() {
        TableScan scan = scan(file, allOf(List.of(ID)));
        assertThat(rows(scan, new Filter(0, id -> numberOf(id) % 100 != 0, true, false))
                        .size())
                .isBetween(ROWS - 999, ROWS - 1);
        assertThat(scan.counters()).containsEntry("FiltersDropped", 1L);
    }

    @Test
    void movesASelectiveFilterForwardUnlessItCanFail() {
        for (boolean canFail : List.of(false, true)) {
            AtomicInteger tested = new AtomicInteger();
            Filter passesAll = new Filter(0, _ -> tested.incrementAndGet() > 0);
            Filter passesNone = new Filter(0, _ -> false, false, canFail);
            rows(scan(file, allOf(List.of(ID))), passesAll, passesNone);
            assertThat(tested.get() == ROWS).isEqualTo(canFail);
        }
    }

    @Test
    void threadsShareOneFile() {
        TableScan scan = scan(file, allOf(List.of(ID)));
        List<CompletableFuture<List<List<Value>>>> threads = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> rows(scan), Thread::startVirtualThread))
                .limit(4)
                .toList();
        LongStream ids =
                threads.stream().flatMap(thread -> thread.join().stream()).mapToLong(row -> numberOf(row.get(0)));
        assertThat(ids.sorted().toArray()).isEqualTo(LongStream.range(0, ROWS).toArray());
    }

    @Test
    void failsOverTheMemoryLimit() {
        MemoryTracker memory = MemoryTracker.root("the query", 50_000);
        assertThatThrownBy(() -> rows(scan(file, allOf(List.of(ID)), memory)))
                .hasMessageContaining("MEMORY_LIMIT_EXCEEDED");
    }

    @Test
    void theOlderAnnotationOfTimestampsStandsForInstants() {
        SchemaElement column =
                new SchemaElement("c").setType(Type.INT64).setConverted_type(ConvertedType.TIMESTAMP_MICROS);
        assertThat(ValueTypes.of(column)).isEqualTo(new Timestamps.Int64(1_000_000, true, null));
    }

    @Test
    void anAnnotationFromTheFutureLeavesValuesAsTheyAreStored() {
        SchemaElement column = new SchemaElement("c").setType(Type.INT64).setLogicalType(new LogicalType());
        assertThat(ValueTypes.of(column)).isEqualTo(new ValueType.AsStored(SqlType.BIGINT));
    }

    @Test
    void shiftsOnlyInstantsIntoTheTimeZone(@TempDir Path directory) throws IOException {
        DataFile times = TestFiles.write(
                directory.resolve("times"),
                "required int64 a (TIMESTAMP(MILLIS,true)); required int64 b (TIMESTAMP(MILLIS,false)); required int96 c;",
                1,
                (group, _) -> group.append("a", 0L).append("b", 0L).append("c", new NanoTime(2_440_588, 0)),
                _ -> {});
        List<Field> fields = Stream.of("a", "b", "c")
                .map(name -> new Field(name, SqlType.TIMESTAMP))
                .toList();
        Value midnight = TestColumn.value(Instant.EPOCH);
        Value nine = TestColumn.value(Instant.parse("1970-01-01T09:00:00Z"));
        for (boolean legacy : List.of(false, true)) {
            ReadOptions options = new ReadOptions(ZoneId.of("Asia/Tokyo"), legacy, false, false);
            TableScan scan = scan(times, allOf(fields, ColumnMatching.NAME, options));
            scan.narrow(0, ValueDomain.equalTo(nine));
            assertThat(rows(scan)).containsExactly(List.of(nine, midnight, legacy ? nine : midnight));
        }
    }
}

package io.nyala.storage.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Batch;
import io.nyala.columns.ListVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.HiveTypes;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.parquet.TestScans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values of a nested column {@code c}, for a file that has before it a BIGINT {@code id} that counts its rows. */
public record NestedRows(SqlType type, List<Value> values) {
    private static final Field ID = new Field("id", SqlType.BIGINT);
    private static final List<SqlType> SCALARS =
            List.of(SqlType.BOOLEAN, SqlType.INT, SqlType.BIGINT, SqlType.DOUBLE, SqlType.STRING);

    /** Fields whose names start with {@code r} are never NULL, nor are keys. */
    public static NestedRows random(Random random) {
        SqlType type = nestedType(random, 3);
        int rows = random.nextInt(4) == 0 ? 4000 + random.nextInt(2000) : 1 + random.nextInt(500);
        Generator generator = new Generator(random, random.nextInt(3) == 0 ? 0 : random.nextDouble() / 2);
        return new NestedRows(
                type,
                Stream.generate(() -> generator.value(type, true)).limit(rows).toList());
    }

    public static boolean isRequired(Field field) {
        return field.name().startsWith("r") || field.name().equals("key");
    }

    private static SqlType nestedType(Random random, int depth) {
        return switch (random.nextInt(3)) {
            case 0 -> SqlType.array(anyType(random, depth - 1));
            case 1 -> SqlType.map(anyType(random, 0), anyType(random, depth - 1));
            default ->
                SqlType.struct(IntStream.range(0, 1 + random.nextInt(3))
                        .mapToObj(i -> new Field((random.nextInt(4) == 0 ? "r" : "o") + i, anyType(random, depth - 1)))
                        .toList());
        };
    }

    private static SqlType anyType(Random random, int depth) {
        return depth == 0 || random.nextInt(3) == 0
                ? SCALARS.get(random.nextInt(SCALARS.size()))
                : nestedType(random, depth);
    }

    private record Generator(Random random, double nullShare) {
        Value value(SqlType type, boolean mayBeNull) {
            if (mayBeNull && random.nextDouble() < nullShare) {
                return Value.NULL;
            }
            int number = random.nextInt(random.nextInt(20) == 0 ? 100_000 : 10);
            return switch (type.kind()) {
                case BOOLEAN -> new Value.OfLong(number & 1);
                case DOUBLE -> new Value.OfDouble(number / 4.0);
                case STRING -> Value.ofText("s" + number);
                case ARRAY, MAP ->
                    new Value.OfList(Stream.generate(() -> value(type.elementType(), type.kind() == TypeKind.ARRAY))
                            .limit(random.nextInt(random.nextInt(300) == 0 ? 200 : 4))
                            .toList());
                case STRUCT ->
                    new Value.OfStruct(type.fields().stream()
                            .map(field -> value(field.type(), !isRequired(field)))
                            .toList());
                default -> new Value.OfLong(number);
            };
        }
    }

    /** Reads the column whole and pruned at once: all rows, then ever fewer, and then a range by its statistics. */
    public void checkScans(FileRange range, Random random) {
        int from = random.nextInt(values.size());
        for (double share : new double[] {1, 0.5, 0.03, 0.0005}) {
            checkScan(range, random, 0, share);
        }
        checkScan(range, random, from, 1);
    }

    private void checkScan(FileRange range, Random random, int from, double share) {
        SqlType pruned = prune(type, random);
        BitSet wanted = new BitSet();
        IntStream.range(from, values.size())
                .filter(_ -> random.nextDouble() < share)
                .forEach(wanted::set);
        try (TableScan scan = scan(range, MemoryAccount.UNCOUNTED, type, pruned)) {
            scan.narrow(0, ValueDomain.above(new Value.OfLong(from), true));
            List<List<Value>> rows =
                    TestScans.rows(scan, new TestScans.Filter(0, id -> wanted.get((int) ((Value.OfLong) id).value())));
            rows.sort(Comparator.comparing(List::getFirst));
            List<List<Value>> expected = wanted.stream()
                    .mapToObj(row ->
                            List.of(new Value.OfLong(row), values.get(row), prune(values.get(row), type, pruned)))
                    .toList();
            assertThat(rows).as("%s as %s", type, pruned).hasSameSizeAs(expected);
            for (int i = 0; i < rows.size(); i++) {
                assertThat(rows.get(i)).as("%s as %s", type, pruned).isEqualTo(expected.get(i));
            }
        }
    }

    /** Of {@code id}, and of {@code c} in each of the wanted types. */
    public TableScan scan(FileRange range, MemoryAccount memory, SqlType... wanted) {
        ScanSpec spec = new ScanSpec(
                List.of(ID, new Field("c", type)),
                List.of(),
                IntStream.rangeClosed(0, wanted.length)
                        .mapToObj(i -> Math.min(i, 1))
                        .toList(),
                Stream.concat(Stream.of(ID.type()), Stream.of(wanted)).toList(),
                IntStream.rangeClosed(0, wanted.length).boxed().toList(),
                ColumnMatching.NAME,
                ReadOptions.DEFAULT);
        return TestScans.STORAGE.scan(spec, List.of(range), memory);
    }

    /** 4,000 rows of one list each, which is empty but for 2,000 equal numbers in each of the last 1,000. */
    public static NestedRows skewed() {
        Value empty = new Value.OfList(List.of(new Value.OfList(List.of())));
        Value full = new Value.OfList(List.of(new Value.OfList(Collections.nCopies(2000, Value.TRUE))));
        return new NestedRows(
                SqlType.array(SqlType.array(SqlType.BIGINT)),
                IntStream.range(0, 4000)
                        .mapToObj(row -> row < 3000 ? empty : full)
                        .toList());
    }

    /** The elements of {@link #skewed} take 16 MB together. */
    public void checkThatBatchesAreBounded(FileRange range) {
        long elements = 0;
        try (TableScan scan = scan(range, MemoryTracker.root("the test", 4 << 20), type);
                Scanner scanner = scan.newScanner()) {
            while (!scanner.isFinished()) {
                var _ = scanner.ready().handle((_, _) -> true).join();
                Batch batch = scanner.next();
                if (batch != null) {
                    elements += ((ListVector) ((ListVector) batch.column(1)).elements())
                            .elements()
                            .size();
                }
            }
        }
        assertThat(elements).isEqualTo(2_000_000);
    }

    /** 3,000 rows whose inner field counts them, except that the very last struct is NULL. */
    public static NestedRows counting() {
        return new NestedRows(
                HiveTypes.parse("struct<a:string,b:struct<n:bigint>>"),
                IntStream.range(0, 3000)
                        .mapToObj(row -> row == 2999
                                ? Value.NULL
                                : new Value.OfStruct(
                                        List.of(Value.NULL, new Value.OfStruct(List.of(new Value.OfLong(row))))))
                        .toList());
    }

    /** For {@link #counting} in row groups of 1,000. */
    public void checkSkippingByAField(FileRange range) {
        assertThat(idsNotSkipped(range, ValueDomain.equalTo(new Value.OfLong(1500))))
                .hasSize(1000)
                .contains(new Value.OfLong(1500));
        assertThat(idsNotSkipped(range, ValueDomain.ONLY_NULL)).contains(new Value.OfLong(2999));
    }

    private List<Value> idsNotSkipped(FileRange range, ValueDomain domain) {
        try (TableScan scan = scan(range, MemoryAccount.UNCOUNTED, HiveTypes.parse("struct<b:struct<n:bigint>>"))) {
            scan.narrow(ColumnPath.of(1).field(0).field(0), domain);
            return TestScans.rows(scan).stream().map(List::getFirst).toList();
        }
    }

    /** Overwrites random bytes of copies of a file, which must then give rows or an error that names the file. */
    public void checkDamage(Path sample, FileFormat format, Random random) throws IOException {
        int namingTheColumn = 0;
        for (int i = 0; i < 200; i++) {
            byte[] bytes = Files.readAllBytes(sample);
            for (int hits = random.nextInt(1, 4); hits > 0; hits--) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            Path damaged = Files.write(sample.resolveSibling("damaged" + i), bytes);
            FileRange range = FileRange.whole(new DataFile("file:" + damaged, bytes.length, 0), format);
            try (TableScan scan = scan(range, MemoryTracker.root("the test", 50 << 20), type)) {
                TestScans.rows(scan);
            } catch (NyalaException e) {
                assertThat(e.code()).as(e.getMessage()).isNotEqualTo(ErrorCode.INTERNAL_ERROR);
                assertThat(e).hasMessageContaining(damaged.toString());
                namingTheColumn += e.detail().contains("column `c`") ? 1 : 0;
            }
        }
        assertThat(namingTheColumn).isGreaterThan(20);
    }

    /** A map of lists of structs, with NULLs at every depth. */
    public static NestedRows deep(Random random) {
        SqlType struct = SqlType.struct(List.of(new Field("a", SqlType.INT), new Field("b", SqlType.BOOLEAN)));
        SqlType type = SqlType.map(SqlType.BOOLEAN, SqlType.array(struct));
        Generator generator = new Generator(random, 0.2);
        return new NestedRows(
                type,
                Stream.generate(() -> generator.value(type, true)).limit(300).toList());
    }

    private static SqlType prune(SqlType type, Random random) {
        List<Field> kept = new ArrayList<>();
        for (Field field : type.fields()) {
            if (random.nextInt(3) > 0) {
                kept.add(new Field(field.name(), prune(field.type(), random)));
            } else if (type.kind() != TypeKind.STRUCT) {
                kept.add(new Field(field.name(), SqlType.NULL));
            }
        }
        return new SqlType(type.kind(), type.precision(), type.scale(), kept);
    }

    private static Value prune(Value value, SqlType type, SqlType pruned) {
        if (pruned.equals(SqlType.NULL)) {
            return Value.NULL;
        }
        List<String> names = type.fields().stream().map(Field::name).toList();
        return switch (value) {
            case Value.OfList(List<Value> elements) ->
                new Value.OfList(elements.stream()
                        .map(element -> prune(element, type.elementType(), pruned.elementType()))
                        .toList());
            case Value.OfStruct(List<Value> fields) ->
                new Value.OfStruct(pruned.fields().stream()
                        .map(field -> {
                            int at = names.indexOf(field.name());
                            return prune(fields.get(at), type.fields().get(at).type(), field.type());
                        })
                        .toList());
            default -> value;
        };
    }
}

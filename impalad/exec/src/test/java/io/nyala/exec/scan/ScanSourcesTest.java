package io.nyala.exec.scan;

import static io.nyala.exec.scan.Predicates.call;
import static io.nyala.exec.scan.Predicates.column;
import static io.nyala.exec.scan.Predicates.in;
import static io.nyala.exec.scan.Predicates.isNull;
import static io.nyala.exec.scan.Predicates.number;
import static io.nyala.exec.scan.Predicates.test;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.columns.memory.MemoryTracker;
import io.nyala.exec.filter.RuntimeFilter;
import io.nyala.exec.filter.RuntimeFilterBank;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Poll;
import io.nyala.exec.pipeline.Source;
import io.nyala.functions.Functions;
import io.nyala.functions.Operators;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.proto.PlanProto.Expression;
import io.nyala.proto.PlanProto.RuntimeFilterSource.Scope;
import io.nyala.proto.PlanProto.RuntimeFilterTarget;
import io.nyala.proto.PlanProto.Scan;
import io.nyala.proto.PlanProto.ScanPartition;
import io.nyala.proto.PlanProto.ScanRange;
import io.nyala.proto.PlanProto.ScanRanges;
import io.nyala.proto.TypesProto.Serde;
import io.nyala.storage.io.IoSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scans a file of ascending ids and their last digits, in several stripes. */
class ScanSourcesTest {
    private static final int STRIPES = 4;
    private static final int STRIPE_ROWS = 5000;
    private static final int ROWS = STRIPES * STRIPE_ROWS;
    private static final int FILTER_ID = 7;
    private static final Expression ID = column(0);
    private static final Expression DIGIT = column(1);
    private static final Configuration HADOOP = new Configuration();
    private static final ScanServices SERVICES =
            new ScanServices(new FileSystems(HADOOP), InetAddress.getLoopbackAddress(), IoSettings.DEFAULT);

    @TempDir
    static Path directory;

    private final RuntimeFilterBank bank = new RuntimeFilterBank((_, _) -> {});
    private final ExecutionOptions.Builder options = ExecutionOptions.newBuilder();
    private final Scan.Builder scan = Scan.newBuilder()
            .addDataColumns(new Field("id", SqlType.BIGINT).toProto())
            .addDataColumns(new Field("digit", SqlType.BIGINT).toProto())
            .addAllColumns(List.of(0, 1))
            .addOutputs(0);
    private OperatorContext context;

    @BeforeAll
    static void writeFile() throws IOException {
        TypeDescription schema = TypeDescription.fromString("struct<id:bigint,digit:bigint>");
        try (Writer writer = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(file().toUri()),
                OrcFile.writerOptions(HADOOP).setSchema(schema))) {
            VectorizedRowBatch batch = schema.createRowBatch(STRIPE_ROWS);
            for (int stripe = 0; stripe < STRIPES; stripe++) {
                long first = (long) stripe * STRIPE_ROWS;
                Arrays.setAll(((LongColumnVector) batch.cols[0]).vector, row -> first + row);
                Arrays.setAll(((LongColumnVector) batch.cols[1]).vector, row -> row % 10);
                batch.size = STRIPE_ROWS;
                writer.addRowBatch(batch);
                writer.writeIntermediateFooter();
            }
        }
    }

    @Test
    void sourcesShareTheRangesAndKeepToTheBatchSize() throws IOException {
        options.setBatchSize(300);
        List<Source> sources = sources(ranges(5));
        assertThat(sources).hasSize(3);
        assertThat(drain(sources)).isEqualTo(LongStream.range(0, ROWS).boxed().toList());
        assertThat(counter("RowGroupsRead")).isEqualTo(STRIPES);
    }

    @Test
    void aScanWithoutRangesHasOneSourceAndNoRows() {
        List<Source> sources = sources(List.of());
        assertThat(sources).hasSize(1);
        assertThat(drain(sources)).isEmpty();
    }

    @Test
    void conjunctsFilterRowsAndSkipStripes() throws IOException {
        scan.addAllConjuncts(
                List.of(test(Operators.GE, ID, number(6000)), in(DIGIT, 3), test(Operators.LT, ID, number(6030))));
        assertThat(drain(sources(ranges(1)))).containsExactly(6003L, 6013L, 6023L);
        assertThat(counter("RowGroupsSkipped")).isEqualTo(STRIPES - 1);
    }

    @Test
    void aConjunctThatCanFailStaysBehindItsGuard() throws IOException {
        SqlType decimal = SqlType.decimal(19, 0);
        SqlType quotient =
                Functions.bind(Operators.DIVIDE, List.of(decimal, decimal)).resultType();
        Expression digit = call(decimal, Operators.CAST, DIGIT);
        Expression dividesByDigit = isNull(call(quotient, Operators.DIVIDE, digit, digit));
        scan.addAllConjuncts(List.of(test(Operators.NE, DIGIT, number(0)), dividesByDigit));
        assertThat(drain(sources(ranges(1)))).isEmpty();
        scan.removeConjuncts(0);
        assertThatThrownBy(() -> drain(sources(ranges(1)))).hasMessageStartingWith("DIVISION_BY_ZERO");
    }

    @Test
    void waitsForALocalFilterAndSkipsByIt() throws IOException {
        expectFilter(Scope.LOCAL);
        List<Source> sources = sources(ranges(1));
        assertThat(sources.getFirst().poll())
                .isInstanceOfSatisfying(
                        Poll.Blocked.class,
                        blocked -> assertThat(blocked.until()).isNotDone());
        deliverFilter(11, 4999, 5000);
        assertThat(drain(sources)).containsExactly(11L, 4999L, 5000L);
        assertThat(counter("RowGroupsSkipped")).isEqualTo(STRIPES - 2);
        assertThat(counter("RuntimeFiltersArrived")).isEqualTo(1);
    }

    @Test
    void anEmptyFilterEndsTheScanBeforeItReads() throws IOException {
        expectFilter(Scope.LOCAL);
        deliverFilter();
        assertThat(drain(sources(ranges(2)))).isEmpty();
        assertThat(counter("ReadBytes") + counter("FileRangesOpened")).isZero();
    }

    @Test
    void startsWithoutAGlobalFilterAndTakesItWhenItComes() throws IOException {
        expectFilter(Scope.GLOBAL);
        options.setRuntimeFilterWaitMs(1);
        List<Source> sources = sources(ranges(1));
        List<Long> early = new ArrayList<>();
        while (early.isEmpty()) {
            assertThat(step(sources.getFirst(), early)).isTrue();
        }
        long wanted = LongStream.range(0, ROWS)
                .filter(id -> !early.contains(id))
                .findFirst()
                .orElseThrow();
        deliverFilter(wanted);
        assertThat(drain(sources)).containsExactly(wanted);
    }

    private static Path file() {
        return directory.resolve("ids.orc");
    }

    private static List<ScanRange> ranges(int count) throws IOException {
        long size = Files.size(file());
        long length = Math.ceilDiv(size, count);
        return IntStream.range(0, count)
                .mapToObj(i -> ScanRange.newBuilder()
                        .setPath(file().toUri().toString())
                        .setFileLength(size)
                        .setOffset(i * length)
                        .setLength(length)
                        .build())
                .toList();
    }

    private void expectFilter(Scope scope) {
        scan.addRuntimeFilters(
                RuntimeFilterTarget.newBuilder().setId(FILTER_ID).setColumn(0).setScope(scope));
    }

    private void deliverFilter(long... ids) {
        bank.deliver(FILTER_ID, RuntimeFilter.of(new LongVector(ids, null, ids.length), 0, MemoryAccount.UNCOUNTED));
    }

    private List<Source> sources(List<ScanRange> ranges) {
        MemoryTracker memory = MemoryTracker.root("the test", MemoryTracker.UNLIMITED);
        context = new OperatorContext(1, List.of(SqlType.BIGINT), options.build(), 3, memory);
        ScanRanges assigned = ScanRanges.newBuilder()
                .addAllRanges(ranges)
                .addPartitions(ScanPartition.getDefaultInstance())
                .addSerdes(Serde.newBuilder().setFormat("ORC"))
                .build();
        return ScanSources.create(scan.build(), assigned, context, bank, Optional.empty(), SERVICES);
    }

    private long counter(String name) {
        return context.profile().getCountersOrThrow(name);
    }

    /** Polls the sources in turn, and returns their rows sorted. */
    private List<Long> drain(List<Source> sources) {
        List<Long> ids = new ArrayList<>();
        List<Source> running = new ArrayList<>(sources);
        try {
            while (!running.isEmpty()) {
                running.removeIf(source -> !step(source, ids));
            }
        } finally {
            sources.forEach(Source::close);
        }
        return ids.stream().sorted().toList();
    }

    /** Returns false at the end. */
    private boolean step(Source source, List<Long> ids) {
        Poll poll = source.poll();
        if (poll instanceof Poll.Rows(Batch batch)) {
            assertThat(batch.size()).isLessThanOrEqualTo(context.batchSize());
            IntStream.range(0, batch.size())
                    .forEach(row -> ids.add(((Value.OfLong) batch.column(0).valueAt(row)).value()));
        } else if (poll instanceof Poll.Blocked(CompletableFuture<?> until)) {
            var _ = until.handle((_, _) -> true).join();
        }
        return !(poll instanceof Poll.Finished);
    }
}

package io.nyala.exec.write;

import io.nyala.columns.Batch;
import io.nyala.columns.LongVector;
import io.nyala.columns.VectorSelector;
import io.nyala.exec.keys.HashPartitioner;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.Positions;
import io.nyala.exec.pipeline.Sink;
import io.nyala.functions.ValueText;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.SourceProto.ChangeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies the rows of each batch into parcels, one for each action and writer. */
final class ChangeSink implements Sink {
    private static final List<ChangeKind> ACTIONS_OF_MERGE =
            List.of(ChangeKind.DELETE, ChangeKind.UPDATE, ChangeKind.INSERT);

    private final PlanProto.Change node;
    private final List<SqlType> inputTypes;
    private final SourceWriter writers;
    private final OperatorContext context;
    private final int groups;
    private final HashPartitioner partitioner;
    private final VectorSelector actions = new VectorSelector();
    private final VectorSelector occurrences = new VectorSelector();
    private int[] chosen = new int[0];

    ChangeSink(PlanProto.Change node, List<SqlType> inputTypes, SourceWriter writers, OperatorContext context) {
        this.node = node;
        this.inputTypes = inputTypes;
        this.writers = writers;
        this.context = context;
        groups = node.getClusteringCount() == 0 ? 1 : context.parallelism();
        partitioner = new HashPartitioner(toArray(node.getClusteringList()), groups, /* round= */ 1);
    }

    @Override
    public void push(Batch input) {
        long[] action =
                node.hasAction() ? ((LongVector) actions.flatten(input.column(node.getAction()))).values() : null;
        if (node.hasOccurrence()) {
            refuseRepeats(input, action);
        }
        partitioner.partition(input);
        int[] rows = partitioner.rows();
        chosen = Positions.roomFor(chosen, input.size());
        for (int group = 0; group < groups; group++) {
            for (ChangeKind kind : action == null ? List.of(node.getKind()) : ACTIONS_OF_MERGE) {
                int count = 0;
                for (int i = partitioner.start(group); i < partitioner.start(group + 1); i++) {
                    if (action == null || action[rows[i]] == kind.getNumber()) {
                        chosen[count++] = rows[i];
                    }
                }
                if (count > 0) {
                    writers.add(parcel(kind, input, count), groups > 1 ? OptionalInt.of(group) : OptionalInt.empty());
                }
            }
        }
    }

    private void refuseRepeats(Batch input, long @Nullable [] action) {
        long[] occurrence = ((LongVector) occurrences.flatten(input.column(node.getOccurrence()))).values();
        for (int row = 0; row < input.size(); row++) {
            if (occurrence[row] > 1 && (action == null || action[row] != ChangeKind.INSERT_VALUE)) {
                throw new NyalaException(
                        ErrorCode.ROW_MATCHED_TWICE,
                        "%s would change a row of %s twice, because it matches several rows of the join: it is %s"
                                .formatted(node.getKind(), node.getTable(), identityOf(input, row)));
            }
        }
    }

    private String identityOf(Batch input, int row) {
        return node.getIdentityList().stream()
                .map(column -> ValueText.format(
                        inputTypes.get(column), input.column(column).valueAt(row)))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private WriterThread.Parcel parcel(ChangeKind kind, Batch input, int count) {
        List<Integer> columns = new ArrayList<>(
                kind == ChangeKind.UPDATE || kind == ChangeKind.DELETE ? node.getIdentityList() : List.of());
        int identityWidth = columns.size();
        if (kind != ChangeKind.DELETE) {
            columns.addAll(node.getColumnsList());
        }
        Piece piece = Piece.empty(columns.stream().map(inputTypes::get).toList(), context.memory());
        piece.rows().appendRows(input.project(toArray(columns)), chosen, 0, count);
        return new WriterThread.Parcel(kind, identityWidth, piece);
    }

    private static int[] toArray(List<Integer> columns) {
        return columns.stream().mapToInt(Integer::intValue).toArray();
    }

    @Override
    public @Nullable CompletableFuture<?> backPressure() {
        return writers.room();
    }

    @Override
    public void finish() {
        writers.finishFeeder();
    }
}

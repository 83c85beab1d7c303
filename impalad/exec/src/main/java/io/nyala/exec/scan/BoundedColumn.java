package io.nyala.exec.scan;

import io.nyala.columns.Batch;
import io.nyala.columns.VectorSelector;
import io.nyala.exec.filter.TopNBound;
import io.nyala.proto.PlanProto;
import io.nyala.storage.scan.RowFilter;
import java.util.Set;
import java.util.stream.Stream;

/** The column of a scan that a top-N above it sorts by first. */
public record BoundedColumn(int scanId, int column, TopNBound bound) {
    private static final Set<PlanProto.Join.Kind> KEEPING_LEFT_ROWS_APART = Set.of(
            PlanProto.Join.Kind.INNER,
            PlanProto.Join.Kind.LEFT_OUTER,
            PlanProto.Join.Kind.LEFT_SEMI,
            PlanProto.Join.Kind.LEFT_ANTI,
            PlanProto.Join.Kind.LEFT_MARK);

    /** The scans in which dropping a row drops nothing from the node but rows with the same value of its output. */
    public static Stream<BoundedColumn> below(PlanProto.PlanNode node, int output, TopNBound bound) {
        return switch (node.getOperationCase()) {
            case SCAN ->
                Stream.of(new BoundedColumn(node.getId(), node.getScan().getOutputs(output), bound));
            case FILTER, UNION_ALL -> node.getInputsList().stream().flatMap(input -> below(input, output, bound));
            case PROJECT -> {
                PlanProto.Expression value = node.getProject().getExpressions(output);
                yield value.hasColumn() ? below(node.getInputs(0), value.getColumn(), bound) : Stream.empty();
            }
            case JOIN -> {
                int column = node.getJoin().getOutputs(output);
                PlanProto.PlanNode left = node.getInputs(0);
                yield column < left.getOutputTypesCount()
                                && KEEPING_LEFT_ROWS_APART.contains(
                                        node.getJoin().getKind())
                        ? below(left, column, bound)
                        : Stream.empty();
            }
            default -> Stream.empty();
        };
    }

    /** A filter for one thread. The top-N drops the same rows, so the scan may give it up. */
    RowFilter newFilter() {
        VectorSelector flattener = new VectorSelector();
        return new RowFilter() {
            @Override
            public int[] columns() {
                return new int[] {column};
            }

            @Override
            public int select(Batch batch, int[] rows) {
                return bound.select(flattener.flatten(batch.column(column)), rows);
            }

            @Override
            public boolean isOptional() {
                return true;
            }
        };
    }
}

package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.exec.pipeline.PaddedSelector;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import java.util.List;

/** Looks into the collection that is its first operand. */
final class CollectionAccess implements Node {
    private final PlanProto.NestedCall.Kind kind;
    private final Node[] operands;
    private final VectorSelector collections = new VectorSelector();
    private final VectorSelector arguments = new VectorSelector();
    private final PaddedSelector results;
    private final Scratch scratch = new Scratch();

    CollectionAccess(PlanProto.NestedCall.Kind kind, Node[] operands, SqlType type) {
        this.kind = kind;
        this.operands = operands;
        this.results = new PaddedSelector(type);
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        ListVector list = (ListVector) collections.flatten(operands[0].evaluate(batch, rows));
        int size = batch.size();
        return switch (kind) {
            case SIZE -> sizes(list, rows, size);
            case MAP_KEYS -> list.withElements(entries(list).getFirst());
            case MAP_VALUES -> list.withElements(entries(list).getLast());
            case ITEM -> results.select(list.elements(), items(list, argument(batch, rows), rows, size), size);
            case VALUE -> {
                int[] found = search(list, entries(list).getFirst(), argument(batch, rows), rows, size);
                yield results.select(entries(list).getLast(), found, size);
            }
            case CONTAINS -> isFound(search(list, list.elements(), argument(batch, rows), rows, size), size);
            case ARRAY, MAP, STRUCT, CAST, UNRECOGNIZED -> throw new IllegalStateException(kind.name());
        };
    }

    private FlatVector argument(Batch batch, Rows rows) {
        return arguments.flatten(operands[1].evaluate(batch, rows));
    }

    private static List<FlatVector> entries(ListVector map) {
        return ((StructVector) map.elements()).fields();
    }

    private Vector sizes(ListVector list, Rows rows, int size) {
        long[] sizes = scratch.longs(size);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.positions()[i];
            sizes[row] = list.isNull(row) ? -1 : list.lengths()[row];
        }
        return new LongVector(sizes, null, size);
    }

    private int[] items(ListVector list, FlatVector indexes, Rows rows, int size) {
        int[] found = noRows(size);
        long[] wanted = ((LongVector) indexes).values();
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.positions()[i];
            if (!indexes.isNull(row) && wanted[row] >= 0 && wanted[row] < list.length(row)) {
                found[row] = list.starts()[row] + (int) wanted[row];
            }
        }
        return found;
    }

    /** The position of each row's last element that equals its needle. */
    private int[] search(ListVector list, FlatVector elements, FlatVector needles, Rows rows, int size) {
        int[] found = noRows(size);
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.positions()[i];
            int start = list.starts()[row];
            for (int at = start + (needles.isNull(row) ? 0 : list.length(row)) - 1; at >= start; at--) {
                if (!elements.isNull(at) && ValueOrder.compare(elements, at, needles, row) == 0) {
                    found[row] = at;
                    break;
                }
            }
        }
        return found;
    }

    private Vector isFound(int[] found, int size) {
        long[] truths = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            truths[row] = found[row] == PaddedSelector.NO_ROW ? 0 : 1;
        }
        return new LongVector(truths, null, size);
    }

    private int[] noRows(int size) {
        int[] positions = scratch.positions(size);
        Arrays.fill(positions, 0, size, PaddedSelector.NO_ROW);
        return positions;
    }
}

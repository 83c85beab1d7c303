package io.nyala.exec.stream;

import io.nyala.columns.Batch;
import io.nyala.columns.BatchSelector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.LongVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Vector;
import io.nyala.exec.expression.Projector;
import io.nyala.exec.pipeline.Operator;
import io.nyala.exec.pipeline.OperatorContext;
import io.nyala.exec.pipeline.PaddedSelector;
import io.nyala.exec.pipeline.Positions;
import io.nyala.proto.PlanProto;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts out each row once for every element of its collections, in batches that may end inside a collection. */
public final class UnnestOperator implements Operator {
    private final PlanProto.Unnest node;
    private final Projector collections;
    private final BatchSelector flattener;
    private final int[] outputs;
    private final PaddedSelector[] selectors;
    private final int batchSize;
    private final ListVector[] lists;

    // For each row that goes out: its input row, and its place in that row's collections.
    private int[] parents = new int[0];
    private int[] places = new int[0];
    private int[] positions = new int[0];
    private long[] placeValues = new long[0];

    private @Nullable Batch input;
    private int nextRow;
    private int nextPlace;

    public UnnestOperator(PlanProto.Unnest node, OperatorContext context) {
        this.node = node;
        collections = Projector.of(node.getCollectionsList(), context.memory(), context.functionWarnings());
        lists = new ListVector[node.getCollectionsCount()];
        flattener = new BatchSelector(lists.length);
        outputs = Positions.of(node.getOutputsList());
        selectors = new PaddedSelector[outputs.length];
        Arrays.setAll(selectors, i -> new PaddedSelector(context.outputTypes().get(i)));
        batchSize = context.batchSize();
    }

    @Override
    public void push(Batch batch) {
        FlatVector[] flat = flattener.flatten(collections.project(batch));
        Arrays.setAll(lists, i -> (ListVector) flat[i]);
        input = batch;
        nextRow = 0;
        nextPlace = 0;
    }

    @Override
    public @Nullable Batch pull() {
        int count = input == null ? 0 : advance(input.size());
        if (input == null || count == 0) {
            return null;
        }
        Vector[] columns = new Vector[outputs.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = outputs[i] < input.width()
                    ? selectors[i].select(input.column(outputs[i]), parents, count)
                    : element(i, node.getElements(outputs[i] - input.width()), count);
        }
        return new Batch(columns, count);
    }

    /** Lists the rows of the next batch, and returns their count. */
    private int advance(int inputRows) {
        parents = Positions.roomFor(parents, batchSize);
        places = Positions.roomFor(places, batchSize);
        int least = node.getOuter() ? 1 : 0;
        int count = 0;
        while (nextRow < inputRows && count < batchSize) {
            int length = least;
            for (ListVector list : lists) {
                length = Math.max(length, list.length(nextRow));
            }
            while (nextPlace < length && count < batchSize) {
                parents[count] = nextRow;
                places[count++] = nextPlace++;
            }
            if (nextPlace == length) {
                nextRow++;
                nextPlace = 0;
            }
        }
        return count;
    }

    private Vector element(int output, PlanProto.Unnest.Element element, int count) {
        ListVector list = lists[element.getCollection()];
        boolean mayPad = node.getOuter() || lists.length > 1;
        positions = Positions.roomFor(positions, count);
        for (int i = 0; i < count; i++) {
            boolean padded = mayPad && places[i] >= list.length(parents[i]);
            positions[i] = padded ? PaddedSelector.NO_ROW : list.starts()[parents[i]] + places[i];
        }
        return switch (element.getPart()) {
            case ITEM -> selectors[output].select(list.elements(), positions, count);
            case KEY ->
                selectors[output].select(
                        ((StructVector) list.elements()).fields().getFirst(), positions, count);
            case VALUE ->
                selectors[output].select(
                        ((StructVector) list.elements()).fields().getLast(), positions, count);
            case POS, UNRECOGNIZED -> places(output, count);
        };
    }

    private Vector places(int output, int count) {
        placeValues = placeValues.length >= count ? placeValues : new long[batchSize];
        for (int i = 0; i < count; i++) {
            placeValues[i] = places[i];
            positions[i] = positions[i] == PaddedSelector.NO_ROW ? PaddedSelector.NO_ROW : i;
        }
        return selectors[output].select(new LongVector(placeValues, null, count), positions, count);
    }
}

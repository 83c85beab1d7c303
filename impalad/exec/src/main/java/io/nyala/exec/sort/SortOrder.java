package io.nyala.exec.sort;

import io.nyala.columns.FlatVector;
import io.nyala.columns.ValueOrder;
import io.nyala.columns.Vector;
import io.nyala.proto.PlanProto;
import java.util.List;

/** The order that a list of sort keys gives to rows of flat vectors. */
final class SortOrder {
    record Key(int column, boolean descending, boolean nullsFirst) {}

    private final List<Key> keys;

    SortOrder(List<PlanProto.SortKey> keys) {
        this.keys = keys.stream()
                .map(key -> new Key(key.getColumn(), key.getDescending(), key.getNullsFirst()))
                .toList();
    }

    List<Key> keys() {
        return keys;
    }

    int compare(Vector[] left, int leftRow, Vector[] right, int rightRow) {
        for (int i = 0; i < keys.size(); i++) {
            Key key = keys.get(i);
            FlatVector first = (FlatVector) left[key.column()];
            FlatVector second = (FlatVector) right[key.column()];
            boolean firstIsNull = first.isNull(leftRow);
            if (firstIsNull != second.isNull(rightRow)) {
                return firstIsNull == key.nullsFirst() ? -1 : 1;
            }
            int order = firstIsNull ? 0 : ValueOrder.compare(first, leftRow, second, rightRow);
            if (order != 0) {
                return key.descending() ? -order : order;
            }
        }
        return 0;
    }
}

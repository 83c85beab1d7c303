package io.nyala.exec.expression;

import io.nyala.columns.FlatVector;
import io.nyala.columns.Layout;
import io.nyala.columns.LongVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorSelector;
import io.nyala.proto.PlanProto;
import java.util.List;

/** IN with a list of literals: true if the value is among them, and otherwise NULL if it or any of them is. */
final class InList implements Operation {
    private final ValueSet items;
    private final boolean hasNull;
    private final VectorSelector flattener = new VectorSelector();
    private final Scratch scratch = new Scratch();

    private InList(ValueSet items, boolean hasNull) {
        this.items = items;
        this.hasNull = hasNull;
    }

    static InList of(PlanProto.InList list) {
        List<Value> values = list.getItemsList().stream()
                .map(Value::fromProto)
                .filter(value -> !value.isNull())
                .toList();
        return new InList(
                ValueSet.of(Layout.of(Expressions.typeOf(list.getValue())), values),
                values.size() < list.getItemsCount());
    }

    @Override
    public FlatVector apply(Vector[] arguments, Rows rows, int size) {
        FlatVector values = flattener.flatten(arguments[0]);
        long[] truths = scratch.longs(size);
        items.test(values, rows, truths);
        if (!hasNull) {
            return new LongVector(truths, values.nulls(), size);
        }
        boolean[] nulls = scratch.flags(size, true);
        boolean[] valueNulls = values.nulls();
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.positions()[i];
            nulls[row] = truths[row] == 0 || (valueNulls != null && valueNulls[row]);
        }
        return new LongVector(truths, nulls, size);
    }
}

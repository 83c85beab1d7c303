package io.nyala.exec.window;

import io.nyala.columns.Vector;
import io.nyala.functions.AnalyticFunction;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import java.util.List;

/** One call of a window node, for one thread. */
interface WindowFunction {
    static WindowFunction of(PlanProto.WindowCall call, List<SqlType> inputTypes) {
        List<SqlType> types =
                call.getArgumentsList().stream().map(inputTypes::get).toList();
        return AnalyticFunction.find(call.getFunction())
                .<WindowFunction>map(function -> function.picksValue()
                        ? new PickedValue(function, call, types.getFirst())
                        : new Numbering(function, call))
                .orElseGet(() -> new FrameAggregate(Aggregates.bind(call.getFunction(), types), call));
    }

    Results over(Partitions partitions);

    /** The call's results for some partitions. */
    interface Results {
        /** For the next {@code count} rows, valid until the next call. */
        Vector of(int from, int count);
    }
}

package io.nyala.planner;

import io.nyala.columns.Value;
import io.nyala.functions.aggregate.Aggregates;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Aggregate.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Aggregates integers. A partial state is the result so far, then the number of rows, as far as it has columns. */
final class SimulatedAggregate {
    private SimulatedAggregate() {}

    static Stream<List<Value>> run(PlanProto.Aggregate aggregate, List<List<Value>> input) {
        Map<List<Value>, List<List<Value>>> groups = new LinkedHashMap<>();
        if (aggregate.getKeysCount() == 0) {
            groups.put(List.of(), new ArrayList<>());
        }
        input.forEach(row -> groups.computeIfAbsent(
                        ClusterSimulation.pick(row, aggregate.getKeysList()), _ -> new ArrayList<>())
                .add(row));
        return groups.entrySet().stream().map(group -> {
            List<Value> row = new ArrayList<>(group.getKey());
            aggregate.getCallsList().forEach(call -> row.addAll(outputs(call, aggregate.getStep(), group.getValue())));
            return row;
        });
    }

    private static List<Value> outputs(PlanProto.AggregateCall call, Step step, List<List<Value>> rows) {
        List<Value> values = column(call, 0, rows);
        Value result = switch (call.getFunction()) {
            case "count" -> new Value.OfLong(step == Step.FINAL ? sum(values) : values.size());
            case "sum" -> values.isEmpty() ? Value.NULL : new Value.OfLong(sum(values));
            case "min" -> values.stream().min(Comparator.naturalOrder()).orElse(Value.NULL);
            case "max" -> values.stream().max(Comparator.naturalOrder()).orElse(Value.NULL);
            case "single_value" -> only(values, step == Step.FINAL ? sum(column(call, 1, rows)) : rows.size());
            default -> throw new AssertionError(call);
        };
        int width = step == Step.PARTIAL
                ? Aggregates.bind(call.getFunction(), SqlType.fromProto(call.getArgumentTypesList()))
                        .stateTypes()
                        .size()
                : 1;
        return Stream.concat(Stream.of(result), Stream.<Value>generate(() -> new Value.OfLong(rows.size())))
                .limit(width)
                .toList();
    }

    private static List<Value> column(PlanProto.AggregateCall call, int input, List<List<Value>> rows) {
        return rows.stream()
                .map(row -> call.getInputsCount() == 0 ? Value.TRUE : row.get(call.getInputs(input)))
                .filter(value -> !value.isNull())
                .toList();
    }

    private static Value only(List<Value> values, long rows) {
        if (rows > 1) {
            throw new NyalaException(ErrorCode.SUBQUERY_NOT_SCALAR, "two rows");
        }
        return values.isEmpty() ? Value.NULL : values.getFirst();
    }

    private static long sum(List<Value> values) {
        return values.stream()
                .mapToLong(value -> ((Value.OfLong) value).value())
                .sum();
    }
}

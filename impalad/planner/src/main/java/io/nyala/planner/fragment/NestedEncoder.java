package io.nyala.planner.fragment;

import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Subplan;
import io.nyala.planner.logical.Unnest;
import io.nyala.proto.PlanProto;
import java.util.List;
import java.util.stream.Stream;

/** Writes the nodes that open collections. Each picks its outputs from its input's columns and its new ones. */
final class NestedEncoder {
    private NestedEncoder() {}

    static PlanProto.Unnest.Builder unnest(Unnest unnest, Operator operator) {
        List<Column> added =
                unnest.elements().stream().map(Unnest.Element::column).toList();
        RowLayout all = inputAnd(added, operator);
        PlanProto.Unnest.Builder proto = PlanProto.Unnest.newBuilder()
                .addAllCollections(all.encode(unnest.collections()))
                .setOuter(unnest.outer())
                .addAllOutputs(all.positionsOf(operator.layout()));
        for (Unnest.Element element : unnest.elements()) {
            proto.addElementsBuilder()
                    .setCollection(element.collection())
                    .setPart(
                            PlanProto.Unnest.Element.Part.valueOf(element.part().name()));
        }
        return proto;
    }

    static PlanProto.Subplan.Builder subplan(Subplan subplan, Operator operator) {
        RowLayout all = inputAnd(subplan.added(), operator);
        return PlanProto.Subplan.newBuilder()
                .addAllParameters(all.encode(subplan.parameters()))
                .addAllOutputs(all.positionsOf(operator.layout()));
    }

    private static RowLayout inputAnd(List<Column> added, Operator operator) {
        return new RowLayout(Stream.concat(operator.inputs().getFirst().layout().stream(), added.stream())
                .toList());
    }
}

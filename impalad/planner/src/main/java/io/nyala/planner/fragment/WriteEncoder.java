package io.nyala.planner.fragment;

import io.nyala.columns.Value;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.planner.logical.Change;
import io.nyala.planner.logical.Write;
import io.nyala.proto.PlanProto;
import io.nyala.proto.SourceProto.SourceState;

/** The wire form of a {@link Write} or a {@link Change}. */
final class WriteEncoder {
    private WriteEncoder() {}

    static PlanProto.Change encode(Change change, RowLayout input) {
        Change.Target target = change.target();
        SourceState state = target.table().source().orElseThrow();
        PlanProto.Change.Builder proto = PlanProto.Change.newBuilder()
                .setTable(target.table().name().toString())
                .setSource(SourceState.newBuilder().setKind(state.getKind()).setDetail(state.getDetail()))
                .setKind(target.kind())
                .setWriteId(target.writeId())
                .addAllColumns(input.positionsOf(change.row().values()))
                .addAllIdentity(input.positionsOf(change.row().identity()))
                .addAllClustering(input.positionsOf(change.arrangement().clustering()));
        target.fields().forEach(field -> proto.addFields(field.toProto()));
        change.row().action().map(input::positionOf).ifPresent(proto::setAction);
        change.row().occurrence().map(input::positionOf).ifPresent(proto::setOccurrence);
        return proto.build();
    }

    static PlanProto.Write encode(Write write, RowLayout input) {
        Write.Target target = write.target();
        TableDescriptor table = target.table().table();
        PlanProto.Write.Builder proto = PlanProto.Write.newBuilder()
                .setStagingDirectory(target.stagingDirectory())
                .addAllColumns(input.positionsOf(write.data()))
                .addAllPartitionKeys(input.positionsOf(write.partitionKeys()))
                .setFormat(target.formats().usual())
                .addAllSortColumns(target.order().columns())
                .setZOrder(target.order().isZOrder())
                .setClustered(target.clustered());
        table.dataColumns().forEach(column -> proto.addFields(column.field().toProto()));
        target.formats()
                .others()
                .forEach((values, format) -> proto.addOtherFormatsBuilder()
                        .setFormat(format)
                        .addAllValues(values.stream().map(Value::toProto).toList()));
        return proto.build();
    }
}

package io.nyala.planner.fragment;

import io.nyala.planner.expression.Column;
import io.nyala.planner.logical.Frame;
import io.nyala.planner.logical.RankLimit;
import io.nyala.planner.logical.SortKey;
import io.nyala.planner.logical.Window;
import io.nyala.planner.logical.WindowCall;
import io.nyala.proto.PlanProto;

/** The wire form of a {@link Window} and of a {@link RankLimit}. */
final class WindowEncoder {
    private WindowEncoder() {}

    static PlanProto.Window encode(Window window, RowLayout input) {
        PlanProto.Window.Builder proto =
                PlanProto.Window.newBuilder().addAllPartitionKeys(input.positionsOf(window.partition()));
        window.order().forEach(key -> proto.addOrder(input.encode(key)));
        for (WindowCall call : window.calls()) {
            proto.addCallsBuilder()
                    .setFunction(call.function())
                    .addAllArguments(input.positionsOf(call.arguments()))
                    .setParameter(call.parameter())
                    .setSkip(PlanProto.WindowCall.Skip.valueOf(call.skip().name()))
                    .setOrderKeys(call.orderKeys())
                    .setStart(encode(call.frame().start(), input))
                    .setEnd(encode(call.frame().end(), input));
        }
        return proto.build();
    }

    static PlanProto.RankLimit encode(RankLimit limit, RowLayout input) {
        return PlanProto.RankLimit.newBuilder()
                .addAllPartitionKeys(input.positionsOf(limit.partition()))
                .addAllOrder(limit.order().stream().map(input::encode).toList())
                .setRanking(limit.ranking().sqlName())
                .setOrderKeys(limit.orderKeys())
                .setMost(limit.most())
                .build();
    }

    private static PlanProto.FrameBound encode(Frame.Bound bound, RowLayout input) {
        PlanProto.FrameBound.Builder proto = PlanProto.FrameBound.newBuilder();
        switch (bound) {
            case Frame.Unbounded _ -> {}
            case Frame.RowOffset(long rows) -> proto.setRowOffset(rows);
            case Frame.Peer _ -> proto.setPeer(true);
            case Frame.ValueOffset(SortKey key, Column limit, boolean following) ->
                proto.getValueOffsetBuilder()
                        .setKey(input.encode(key))
                        .setLimit(input.positionOf(limit))
                        .setFollowing(following);
        }
        return proto.build();
    }
}

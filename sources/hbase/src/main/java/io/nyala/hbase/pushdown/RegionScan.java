package io.nyala.hbase.pushdown;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.Constant;
import java.util.ArrayList;
import java.util.List;

/**
 * What to read of one region. It names keys and not the region, which may have split or merged by then.
 *
 * @param conditions for a {@link CellTest}
 */
public record RegionScan(ByteRanges keys, List<Condition> conditions) {
    /** As one condition, whose constants are the bounds of the ranges, with NULL for one that is open. */
    public ByteString encode() {
        Condition.Builder message = Condition.newBuilder().addAllOperands(conditions);
        for (ByteRanges.Range range : keys.ranges()) {
            message.addConstantsBuilder().setBytes(range.from());
            Constant.Builder to = message.addConstantsBuilder();
            if (range.to() != null) {
                to.setBytes(range.to());
            }
        }
        return message.build().toByteString();
    }

    public static RegionScan decode(ByteString detail) {
        try {
            Condition message = Condition.parseFrom(detail);
            List<ByteRanges.Range> ranges = new ArrayList<>();
            for (int i = 0; i < message.getConstantsCount(); i += 2) {
                Constant to = message.getConstants(i + 1);
                ranges.add(
                        new ByteRanges.Range(message.getConstants(i).getBytes(), to.hasBytes() ? to.getBytes() : null));
            }
            return new RegionScan(new ByteRanges(ranges), message.getOperandsList());
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException("catalogd sent a damaged description of a region", e);
        }
    }
}

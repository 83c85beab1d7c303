package io.nyala.functions.sketch;

import org.apache.datasketches.theta.ThetaIntersection;
import org.apache.datasketches.theta.ThetaSetOperation;

/** The intersection of Theta sketches. */
public final class ThetaOverlap extends Sketch {
    /** A hash table is at least a quarter full. */
    private static final int TABLE_BYTES_PER_BYTE = 4;

    private final ThetaIntersection intersection = ThetaSetOperation.builder().buildIntersection();
    private int smallestInput = Integer.MAX_VALUE;

    public ThetaOverlap() {
        super(Theta.KIND);
    }

    @Override
    void takeIn(byte[] serialized) {
        intersection.intersect(Theta.heapify(serialized));
        smallestInput = Math.min(smallestInput, serialized.length);
    }

    @Override
    byte[] serialize() {
        return intersection.getResult().toByteArray();
    }

    /** An intersection of sketches that share nothing has seen something. */
    @Override
    public boolean isEmpty() {
        return !intersection.hasResult();
    }

    @Override
    public long heapBytes() {
        return DistinctSketch.OVERHEAD_BYTES + (isEmpty() ? 0 : (long) TABLE_BYTES_PER_BYTE * smallestInput);
    }
}

package io.nyala.deploy.launch;

import io.nyala.daemon.flag.ByteSize;
import java.util.Optional;

/** The heap that a daemon needs in order to keep to its memory limit. */
final class Heap {
    /** The limit counts tracked memory only. The rest of the heap is for garbage, plans and metadata. */
    private static final double TRACKED_SHARE = 0.8;

    private static final long MEBIBYTE = 1 << 20;
    private static final long LEAST_UNTRACKED = 128 * MEBIBYTE;

    private Heap() {}

    /** Nothing for a percentage, which follows the heap, nor for a bad value, which the daemon reports itself. */
    static Optional<String> optionFor(String memLimit) {
        try {
            if (ByteSize.parse(memLimit) instanceof ByteSize.Bytes(long limit) && limit > 0) {
                long heap = Math.max((long) (limit / TRACKED_SHARE), limit + LEAST_UNTRACKED);
                return Optional.of("-Xmx" + heap / MEBIBYTE + "m");
            }
            return Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }
}

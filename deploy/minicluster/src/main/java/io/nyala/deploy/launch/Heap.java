package io.nyala.deploy.launch;

import com.sun.management.OperatingSystemMXBean;
import io.nyala.daemon.flag.ByteSize;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** JVM options that size a daemon's heap. */
public final class Heap {
    /** A memory limit counts tracked memory only. The rest of the heap is for garbage, plans and metadata. */
    private static final double TRACKED_SHARE = 0.8;

    private static final double LARGEST_SHARE_OF_MACHINE = 0.9;
    private static final long MEBIBYTE = 1 << 20;
    private static final long LEAST_UNTRACKED = 128 * MEBIBYTE;

    private Heap() {}

    public static String shareOfMachine(double share) {
        return option(machineMemory() * share);
    }

    /** The heap for a value of {@code --mem_limit}; nothing for a bad one, which the daemon reports itself. */
    static Optional<String> forLimit(String memLimit) {
        ByteSize size;
        try {
            size = ByteSize.parse(memLimit);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
        long limit = size.resolve(machineMemory());
        double heap = Math.max(limit / TRACKED_SHARE, (double) (limit + LEAST_UNTRACKED));
        if (size instanceof ByteSize.Percent) {
            heap = Math.min(heap, machineMemory() * LARGEST_SHARE_OF_MACHINE);
        }
        return limit > 0 ? Optional.of(option(heap)) : Optional.empty();
    }

    private static long machineMemory() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    private static String option(double bytes) {
        return "-Xmx" + (long) bytes / MEBIBYTE + "m";
    }
}

package io.nyala.server.profile;

import io.nyala.proto.ExecutorProto.Report;

/** The last that one host reported of a query. */
public record HostProfile(String host, Report report) {
    static final String READ_BYTES = "ReadBytes";

    public long readBytes() {
        return total(READ_BYTES);
    }

    /** The counter of this name, summed over the host's plan nodes. */
    long total(String counter) {
        return report.getNodesList().stream()
                .mapToLong(node -> node.getCountersOrDefault(counter, 0))
                .sum();
    }
}

package io.nyala.server.profile;

import io.nyala.proto.ExecutorProto.Report;

/**
 * The last that one host reported of a query.
 *
 * @param sentAt when it was sent its share, by the coordinator's {@link System#nanoTime}
 */
public record HostProfile(String host, long sentAt, Report report) {
    public long readBytes() {
        return Counters.total(report.getNodesList(), Counters.READ_BYTES);
    }
}

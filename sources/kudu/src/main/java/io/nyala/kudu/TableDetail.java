package io.nyala.kudu;

import com.google.protobuf.ByteString;
import java.time.Duration;

/**
 * What the state of a table tells the executors, and the planning of its scans.
 *
 * @param name the table's name in Kudu
 * @param tablets how many it has
 */
public record TableDetail(KuduCluster cluster, String name, int tablets) {
    private static final int FIELDS = 4;

    public ByteString encode() {
        return ByteString.copyFromUtf8(String.join(
                "\0", Long.toString(cluster.timeout().toMillis()), Integer.toString(tablets), cluster.masters(), name));
    }

    public static TableDetail decode(ByteString detail) {
        String[] fields = detail.toStringUtf8().split("\0", FIELDS);
        return new TableDetail(
                new KuduCluster(fields[2], Duration.ofMillis(Long.parseLong(fields[0]))),
                fields[3],
                Integer.parseInt(fields[1]));
    }
}

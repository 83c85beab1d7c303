package io.nyala.metadata.source;

import com.google.protobuf.ByteString;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileDescriptor.Block;
import io.nyala.metadata.table.FileDescriptor.Replica;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Pieces of a scan whose one file only stands for a region or a tablet. The scheduler never cuts one. */
public final class StorePieces {
    private StorePieces() {}

    /**
     * @param location names the table in its store, such as {@code hbase://space:table}
     * @param name of the region or tablet
     * @param bytes an estimate, by which the load is balanced
     * @param replicas the machines on which it is best read
     */
    public static PartitionDescriptor of(
            String location, String name, long bytes, OptionalLong rows, List<Replica> replicas, ByteString detail) {
        // An empty file is never scheduled.
        long length = Math.max(1, bytes);
        FileDescriptor standIn = new FileDescriptor(name, length, 0, List.of(new Block(0, length, replicas)));
        return new PartitionDescriptor(List.of(), location, FileFormat.OTHER, List.of(standIn), rows)
                .withDetail(detail);
    }

    /** Blocks to look up the address, by which executors are matched. Empty if the name is unknown. */
    public static Optional<Replica> replicaAt(String host) {
        try {
            return Optional.of(new Replica(host, InetAddress.getByName(host).getHostAddress()));
        } catch (UnknownHostException _) {
            return Optional.empty();
        }
    }
}

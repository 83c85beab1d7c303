package io.nyala.metadata.listing;

import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.metadata.filesystem.FileSystemTraits.Trait;
import io.nyala.metadata.table.FileDescriptor;
import io.nyala.metadata.table.FileDescriptor.Block;
import io.nyala.metadata.table.FileDescriptor.Replica;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;

/** Turns what a store says of a file into a descriptor, and leaves out what the store has made up. */
final class FileDescriber {
    private final Map<Replica, Replica> sharedReplicas = new ConcurrentHashMap<>();

    FileDescriptor describe(FileSystem fileSystem, FileStatus file, String relativePath) throws IOException {
        String version = file instanceof EtagSource tagged ? Objects.requireNonNullElse(tagged.getEtag(), "") : "";
        return new FileDescriptor(
                relativePath, file.getLen(), file.getModificationTime(), version, blocks(fileSystem, file));
    }

    /** Each DataNode has only a slice of an erasure-coded block, so no host reads it better than another. */
    private List<Block> blocks(FileSystem fileSystem, FileStatus file) throws IOException {
        if (!FileSystemTraits.of(fileSystem).has(Trait.BLOCK_LOCATIONS) || file.isErasureCoded()) {
            return List.of();
        }
        BlockLocation[] locations = file instanceof LocatedFileStatus located && located.getBlockLocations() != null
                ? located.getBlockLocations()
                : fileSystem.getFileBlockLocations(file, 0, file.getLen());
        List<Block> blocks = new ArrayList<>();
        for (BlockLocation block : locations) {
            blocks.add(new Block(block.getOffset(), block.getLength(), replicas(block)));
        }
        return blocks;
    }

    private List<Replica> replicas(BlockLocation block) throws IOException {
        String[] hosts = block.getHosts();
        String[] addressesWithPorts = block.getNames();
        List<String> caching = List.of(block.getCachedHosts());
        List<Replica> replicas = new ArrayList<>();
        for (int i = 0; i < hosts.length; i++) {
            String address = addressesWithPorts[i].substring(0, addressesWithPorts[i].lastIndexOf(':'));
            Replica replica = new Replica(hosts[i], address, caching.contains(hosts[i]));
            replicas.add(sharedReplicas.computeIfAbsent(replica, same -> same));
        }
        return replicas;
    }
}

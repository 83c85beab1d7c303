package io.nyala.metadata.table;

import java.util.List;

/**
 * A data file. The path of its directory is kept once, in the partition.
 *
 * @param relativePath below the partition's location
 * @param modificationTime in milliseconds since 1970
 * @param version an object store's name for its contents, such as an ETag; empty if there is none
 * @param blocks in order of offset; none where no machine stores a whole block, or the store does not say which
 */
public record FileDescriptor(
        String relativePath, long length, long modificationTime, String version, List<Block> blocks) {
    public FileDescriptor {
        blocks = List.copyOf(blocks);
    }

    public FileDescriptor(String relativePath, long length, long modificationTime, List<Block> blocks) {
        this(relativePath, length, modificationTime, "", blocks);
    }

    public FileDescriptor withBlocks(List<Block> others) {
        return new FileDescriptor(relativePath, length, modificationTime, version, others);
    }

    /** A byte range of the file, and the machines that store it. */
    public record Block(long offset, long length, List<Replica> replicas) {
        public Block {
            replicas = List.copyOf(replicas);
        }

        public boolean isCached() {
            return replicas.stream().anyMatch(Replica::isCached);
        }
    }

    /**
     * A machine that stores a block, by its host name and by its IP address, both without a port.
     *
     * @param isCached whether it has the block in memory
     */
    public record Replica(String host, String address, boolean isCached) {
        public Replica(String host, String address) {
            this(host, address, false);
        }
    }
}

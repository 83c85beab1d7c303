package io.nyala.storage.io;

import java.io.IOException;
import java.net.InetAddress;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;

/**
 * A file behind a Hadoop connector. It seeks and reads, since only then does HDFS tell which DataNode answered; one
 * such read never crosses a block.
 */
final class HadoopFile implements OpenFile {
    private final FileSystem fileSystem;
    private final Path path;
    private final String ownAddress;
    private final FSDataInputStream stream;

    HadoopFile(FileSystem fileSystem, Path path, InetAddress ownAddress) throws IOException {
        this.fileSystem = fileSystem;
        this.path = path;
        this.ownAddress = ownAddress.getHostAddress();
        stream = fileSystem.open(path);
    }

    @Override
    public int read(long position, byte[] target, int offset, int length) throws IOException {
        if (stream.getPos() != position) {
            stream.seek(position);
        }
        return stream.read(target, offset, length);
    }

    @Override
    public boolean lastReadWasLocal() {
        DatanodeInfo source = stream instanceof HdfsDataInputStream hdfs ? hdfs.getCurrentDatanode() : null;
        // A DataNode's IP is where its heartbeats come from, which on a host with several is not where it listens.
        return source != null && (ownAddress.equals(source.getIpAddr()) || ownAddress.equals(source.getHostName()));
    }

    @Override
    public long length() throws IOException {
        return stream instanceof HdfsDataInputStream hdfs
                ? hdfs.getVisibleLength()
                : fileSystem.getFileStatus(path).getLen();
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }
}

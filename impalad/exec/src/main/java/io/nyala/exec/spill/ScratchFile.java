package io.nyala.exec.spill;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.util.List;
import java.util.zip.CRC32C;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A file of records, each with a checksum. It only grows, and goes when its last record is freed. */
final class ScratchFile {
    private static final Logger log = LoggerFactory.getLogger(ScratchFile.class);

    private final ScratchDirectory directory;
    private final RandomAccessFile file;
    private long length;
    private long charged;
    private int liveExtents;
    private boolean closed;

    /** Some records that were written together. Record {@code i} lies from {@code bounds[i]} to the next bound. */
    record Extent(ScratchFile file, long[] bounds, int[] checksums) {
        long bytes() {
            return bounds[bounds.length - 1] - bounds[0];
        }

        byte[] read(int index) {
            return file.read(bounds[index], (int) (bounds[index + 1] - bounds[index]), checksums[index]);
        }
    }

    ScratchFile(ScratchDirectory directory) throws IOException {
        this.directory = directory;
        file = directory.open();
    }

    synchronized long length() {
        return length;
    }

    synchronized Extent append(List<byte[]> records) throws IOException {
        long[] bounds = new long[records.size() + 1];
        bounds[0] = length;
        for (int i = 0; i < records.size(); i++) {
            bounds[i + 1] = bounds[i] + records.get(i).length;
        }
        long end = bounds[records.size()];
        directory.charge(end - length);
        charged += end - length;
        file.seek(length);
        for (byte[] record : records) {
            file.write(record);
        }
        length = end;
        liveExtents++;
        return new Extent(
                this, bounds, records.stream().mapToInt(ScratchFile::checksum).toArray());
    }

    private byte[] read(long position, int size, int checksum) {
        byte[] record = new byte[size];
        try {
            synchronized (this) {
                file.seek(position);
                file.readFully(record);
            }
        } catch (IOException e) {
            throw new NyalaException(
                    ErrorCode.SCRATCH_FAILED, "cannot read a scratch file in " + directory + ": " + e, e);
        }
        if (checksum(record) != checksum) {
            throw new NyalaException(
                    ErrorCode.SCRATCH_FAILED,
                    "a scratch file in " + directory + " does not hold what was written to it");
        }
        return record;
    }

    private static int checksum(byte[] record) {
        CRC32C crc = new CRC32C();
        crc.update(record);
        return (int) crc.getValue();
    }

    synchronized void freeExtent() {
        liveExtents--;
    }

    synchronized boolean isUnused() {
        return liveExtents == 0;
    }

    synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        directory.fileClosed(charged);
        try {
            file.close();
        } catch (IOException e) {
            log.warn("Could not close a scratch file in {}", directory, e);
        }
    }
}

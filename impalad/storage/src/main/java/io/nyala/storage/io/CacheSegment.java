package io.nyala.storage.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * One file of the data cache: entries that are written once and deleted together. An entry is a header, a checksum for
 * each page, and the pages. Nothing is synced, since the checksums find what a crash has torn.
 */
final class CacheSegment {
    private static final int FORMAT = 0x4e594331; // "NYC1"
    private static final int PAGE_BYTES = 32 << 10;

    /** The format, the key, the position in the remote file, the length, and a checksum of these. */
    private static final int HEADER_BYTES = 4 + 16 + 8 + 4 + 4;

    /** The bytes from {@code position} on of the remote file with this key, stored at {@code at}. */
    record Entry(CacheSegment segment, long at, UUID key, long position, int length) {
        long end() {
            return position + length;
        }

        long pagesAt() {
            return at + storedBytes(length) - length;
        }
    }

    final long number;
    private final Path path;
    private final FileChannel channel;

    CacheSegment(Path path, long number) throws IOException {
        this.path = path;
        this.number = number;
        channel = FileChannel.open(path, CREATE, READ, WRITE);
    }

    static long storedBytes(int length) {
        return HEADER_BYTES + (long) Integer.BYTES * Math.ceilDiv(length, PAGE_BYTES) + length;
    }

    long size() throws IOException {
        return channel.size();
    }

    /** Those that an earlier process wrote, up to the first whose header is damaged. */
    List<Entry> findEntries() throws IOException {
        List<Entry> entries = new ArrayList<>();
        byte[] bytes = new byte[HEADER_BYTES];
        for (long at = 0;
                DiskFile.fill(channel, at, bytes, 0, HEADER_BYTES);
                at += storedBytes(entries.getLast().length())) {
            ByteBuffer header = ByteBuffer.wrap(bytes, Integer.BYTES, HEADER_BYTES - Integer.BYTES);
            Entry entry = new Entry(
                    this, at, new UUID(header.getLong(), header.getLong()), header.getLong(), header.getInt());
            if (entry.length() <= 0 || !Arrays.equals(headerOf(entry), bytes)) {
                break;
            }
            entries.add(entry);
        }
        return entries;
    }

    private static byte[] headerOf(Entry entry) {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES)
                .putInt(FORMAT)
                .putLong(entry.key().getMostSignificantBits())
                .putLong(entry.key().getLeastSignificantBits())
                .putLong(entry.position())
                .putInt(entry.length());
        CRC32C checksum = new CRC32C();
        checksum.update(header.array(), 0, header.position());
        return header.putInt((int) checksum.getValue()).array();
    }

    /** It depends on where the page belongs, so that a sound page in the wrong place fails too. */
    private static int checksumOf(Entry entry, Transfer page) {
        CRC32C checksum = new CRC32C();
        checksum.update(page.array(), page.offset(), page.length());
        return (int) checksum.getValue() ^ entry.key().hashCode() ^ Long.hashCode(page.position());
    }

    void write(Entry entry, Transfer bytes) throws IOException {
        ByteBuffer head =
                ByteBuffer.allocate((int) (entry.pagesAt() - entry.at())).put(headerOf(entry));
        for (long from = bytes.position(); from < bytes.end(); from += PAGE_BYTES) {
            head.putInt(checksumOf(entry, bytes.between(from, Math.min(bytes.end(), from + PAGE_BYTES))));
        }
        write(entry.at(), head.array(), 0, head.capacity());
        write(entry.pagesAt(), bytes.array(), bytes.offset(), bytes.length());
    }

    private void write(long at, byte[] array, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += channel.write(
                    ByteBuffer.wrap(array, offset + done, Math.min(length - done, DiskFile.MAX_READ)), at + done);
        }
    }

    /** Fills a part of the entry's bytes, or throws. */
    void read(Entry entry, Transfer wanted) throws IOException {
        int firstPage = (int) ((wanted.position() - entry.position()) / PAGE_BYTES);
        int endPage = (int) Math.ceilDiv(wanted.end() - entry.position(), PAGE_BYTES);
        ByteBuffer checksums = ByteBuffer.allocate(Integer.BYTES * (endPage - firstPage));
        fill(
                entry.at() + HEADER_BYTES + (long) Integer.BYTES * firstPage,
                new Transfer(0, checksums.array(), 0, checksums.capacity()));
        long from = entry.position() + (long) firstPage * PAGE_BYTES;
        while (from < wanted.end()) {
            long pageEnd = Math.min(entry.end(), from + PAGE_BYTES);
            if (from >= wanted.position() && pageEnd <= wanted.end()) {
                long wholePages = Math.min(wanted.end() - from, DiskFile.MAX_READ) / PAGE_BYTES * PAGE_BYTES;
                Transfer run = wanted.between(from, Math.max(pageEnd, from + wholePages));
                readPages(entry, run, checksums);
                from = run.end();
            } else {
                Transfer page = new Transfer(from, new byte[(int) (pageEnd - from)], 0, (int) (pageEnd - from));
                readPages(entry, page, checksums);
                Transfer part = wanted.between(Math.max(from, wanted.position()), Math.min(pageEnd, wanted.end()));
                System.arraycopy(
                        page.array(), (int) (part.position() - from), part.array(), part.offset(), part.length());
                from = pageEnd;
            }
        }
    }

    private void readPages(Entry entry, Transfer pages, ByteBuffer checksums) throws IOException {
        fill(entry.pagesAt() + pages.position() - entry.position(), pages);
        for (long from = pages.position(); from < pages.end(); from += PAGE_BYTES) {
            if (checksumOf(entry, pages.between(from, Math.min(pages.end(), from + PAGE_BYTES)))
                    != checksums.getInt()) {
                throw new IOException("a checksum in " + path + " does not match");
            }
        }
    }

    private void fill(long at, Transfer target) throws IOException {
        if (!DiskFile.fill(channel, at, target.array(), target.offset(), target.length())) {
            throw new IOException(path + " is cut short");
        }
    }

    /** A read or write that is under way then fails. */
    void close() throws IOException {
        channel.close();
    }

    void delete() throws IOException {
        close();
        Files.deleteIfExists(path);
    }
}

package io.nyala.storage.write;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.filesystem.FileErrors;
import io.nyala.metadata.filesystem.FileSystemTraits;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.log.QueryTag;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.jspecify.annotations.Nullable;

/**
 * A new file, as a stream that never blocks: its bytes queue up, counted, and a virtual thread stores them in order.
 * One thread at a time may call it.
 */
public final class StagedFile extends OutputStream {
    private static final int FIRST_CHUNK_BYTES = 4 << 10;
    private static final int CHUNK_BYTES = 256 << 10;
    private static final long MAX_QUEUED_BYTES = 16L * CHUNK_BYTES;

    /** What a connector may hold of an object while it uploads it, however small that is. */
    private static final int UPLOAD_BYTES = 5 << 20;

    /** Small objects reserve none of that, but take turns at a share of the heap. */
    private static final Semaphore SMALL_UPLOADS =
            new Semaphore(Math.clamp(Runtime.getRuntime().maxMemory() / 16 / UPLOAD_BYTES, 1, 256), /* fair= */ true);

    private final FileSystems fileSystems;
    private final Path path;
    private final MemoryAccount memory;
    private final boolean isObject;
    private final AtomicLong queued = new AtomicLong();

    /** One for all of the file, since Google's connector fails if a thread that has written to it ends. */
    private final ExecutorService writer = Executors.newSingleThreadExecutor(
            Thread.ofVirtual().name("file-write").factory());

    private CompletableFuture<?> tail = CompletableFuture.completedFuture(null);

    /** Only the writer uses it. */
    private OutputStream out = OutputStream.nullOutputStream();

    private byte[] chunk = new byte[FIRST_CHUNK_BYTES];
    private int used;
    private long length;
    private boolean opened;
    private boolean closed;
    private volatile boolean abandoned;

    private interface Step {
        void run() throws IOException;
    }

    /** Fails if the directory is gone, so that a writer that is late to stop leaves nothing behind. */
    public StagedFile(FileSystems fileSystems, String directory, String name, MemoryAccount memory) {
        this.fileSystems = fileSystems;
        this.path = new Path(directory, name);
        this.memory = memory;
        isObject = FileSystemTraits.isObjectStore(directory);
        if (!isObject) {
            open();
        }
    }

    private void open() {
        memory.reserve(isObject ? UPLOAD_BYTES : 0);
        opened = true;
        enqueue(() -> out = WritableStore.of(fileSystems, path).create(path));
    }

    public String name() {
        return path.getName();
    }

    /** The bytes so far, stored or not. */
    public long length() {
        return length;
    }

    @Override
    public void write(int value) {
        chunk[used++] = (byte) value;
        length++;
        sendIfFull();
    }

    @Override
    public void write(byte[] source, int offset, int count) {
        for (int done = 0; done < count; ) {
            int part = Math.min(count - done, chunk.length - used);
            System.arraycopy(source, offset + done, chunk, used, part);
            used += part;
            done += part;
            sendIfFull();
        }
        length += count;
    }

    private void sendIfFull() {
        if (used == CHUNK_BYTES) {
            if (!opened) {
                open();
            }
            send();
            chunk = new byte[CHUNK_BYTES];
        } else if (used == chunk.length) {
            chunk = Arrays.copyOf(chunk, 2 * used);
        }
    }

    private void send() {
        byte[] bytes = chunk;
        int count = used;
        boolean isWhole = !opened;
        used = 0;
        memory.reserve(bytes.length);
        queued.addAndGet(bytes.length);
        enqueue(() -> {
            if (isWhole) {
                uploadWhole(Arrays.copyOf(bytes, count));
            } else if (!abandoned) {
                out.write(bytes, 0, count);
            }
            queued.addAndGet(-bytes.length);
            memory.release(bytes.length);
        });
    }

    /** Unlike a stream, this can be repeated after a fault. */
    private void uploadWhole(byte[] contents) {
        SMALL_UPLOADS.acquireUninterruptibly();
        try {
            if (!abandoned) {
                WritableStore.of(fileSystems, path).write(path, contents);
            }
        } finally {
            SMALL_UPLOADS.release();
        }
    }

    private void enqueue(Step step) {
        tail = tail.thenRunAsync(
                QueryTag.carry(() -> {
                    try {
                        step.run();
                    } catch (IOException | RuntimeException e) {
                        throw FileErrors.translate("write", path.toString(), e);
                    }
                }),
                writer);
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            send();
            long uploadBytes = isObject && opened ? UPLOAD_BYTES : 0;
            enqueue(() -> {
                closeStream();
                memory.release(uploadBytes);
                writer.shutdown();
            });
        }
    }

    /**
     * What to wait for before writing more or, once it is closed, until it is stored. Nothing if there is no need to
     * wait. Throws if the store has failed.
     */
    public @Nullable CompletableFuture<?> backPressure() {
        if (tail.isDone()) {
            tail.join();
            return null;
        }
        return closed || queued.get() > MAX_QUEUED_BYTES ? tail : null;
    }

    /** Gives up the file, and frees its handle soon. Whoever owns the directory deletes it. */
    public void abandon() {
        abandoned = true;
        tail = tail.handle((_, _) -> true);
        enqueue(() -> {
            writer.shutdown();
            closeStream();
        });
    }

    /** Abandons it, and is done when nothing more will be stored. It never fails. */
    public CompletableFuture<Boolean> abandoned() {
        abandon();
        return tail.handle((_, _) -> true);
    }

    private void closeStream() throws IOException {
        // Closing would upload an object, perhaps after its directory has been deleted.
        if (abandoned
                && out instanceof FSDataOutputStream upload
                && upload.hasCapability(StreamCapabilities.ABORTABLE_STREAM)) {
            upload.abort();
        }
        out.close();
    }
}

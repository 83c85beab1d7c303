package io.nyala.storage.source;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.log.QueryTag;
import io.nyala.storage.format.ColumnStatistics;
import io.nyala.storage.format.Continuation;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.LoadRequest;
import io.nyala.storage.format.Projection;
import io.nyala.storage.format.ReadOptions;
import io.nyala.storage.format.RowGroupData;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.DataFile;
import io.nyala.storage.scan.FilelessFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rest of a {@link RowStream}. Each load takes one batch from it, and names this again as the next. */
final class StreamedRows implements Continuation {
    private final StreamFormat format;
    private final List<FileColumn> described;
    private final DataFile standIn;
    private final FilelessFormat.Host host;
    private @Nullable RowStream stream;

    /** A batch that was refused memory. A server cannot be asked for it again. */
    private @Nullable Batch fetched;

    private long lastBytes;

    // The lock guards these two.
    private @Nullable Thread fetcher;
    private boolean hasEnded;

    StreamedRows(StreamFormat format, List<FileColumn> described, DataFile standIn, FilelessFormat.Host host) {
        this.format = format;
        this.described = described;
        this.standIn = standIn;
        this.host = host;
    }

    @Override
    public long rowCount() {
        return UNCOUNTED;
    }

    @Override
    public ByteRange extent() {
        return new ByteRange(0, standIn.length());
    }

    @Override
    public ColumnStatistics statistics(int column, ReadOptions options) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public RowGroupData load(LoadRequest request) {
        List<Integer> columns =
                request.projections().stream().map(Projection::index).distinct().toList();
        // The size of a batch is known only when it has come, so the last one is the guess.
        MemoryAccount memory = request.input().buffers();
        memory.reserve(lastBytes);
        Batch batch = fetched != null ? fetched : fetch(columns, request);
        if (batch == null) {
            memory.release(lastBytes);
            close();
            return new HeldRows(
                    described,
                    column -> VectorBuilder.of(format.columns().get(column).type())
                            .build(),
                    0,
                    Optional.empty());
        }
        fetched = batch;
        long bytes = batch.retainedBytes();
        memory.release(lastBytes);
        lastBytes = bytes;
        memory.reserve(bytes);
        fetched = null;
        return new HeldRows(
                described,
                column -> (FlatVector) batch.column(columns.indexOf(column)),
                batch.size(),
                Optional.of(this));
    }

    private @Nullable Batch fetch(List<Integer> columns, LoadRequest request) {
        beginFetch();
        try {
            if (stream == null) {
                stream = format.opener()
                        .apply(new RowStream.Request(
                                columns, request.constraints(), request.options(), request.warnings(), host::counter));
            }
            return stream.next();
        } catch (NyalaException e) {
            // Only a refusal of this class's own may be tried again, since the stream may have lost rows by this one.
            ErrorCode code = e.code() == ErrorCode.MEMORY_LIMIT_EXCEEDED ? ErrorCode.STORE_ERROR : e.code();
            throw failure(code, e.detail(), e);
        } catch (RuntimeException e) {
            throw failure(ErrorCode.STORE_ERROR, e.toString(), e);
        } finally {
            endFetch();
        }
    }

    private NyalaException failure(ErrorCode code, String reason, RuntimeException cause) {
        return new NyalaException(
                code,
                "cannot read %s from %s at %s: %s".formatted(format.table(), format.name(), standIn.path(), reason),
                cause);
    }

    private synchronized void beginFetch() {
        if (hasEnded) {
            throw new NyalaException(ErrorCode.CANCELLED, "the scan has ended");
        }
        fetcher = Thread.currentThread();
    }

    private synchronized void endFetch() {
        fetcher = null;
    }

    /** Stops a load that is waiting for the server. The scan then closes this. */
    synchronized void interrupt() {
        hasEnded = true;
        if (fetcher != null) {
            fetcher.interrupt();
        }
    }

    /** The scan calls it where nothing may block, and a server is told that its scanner is not needed. */
    @Override
    public void close() {
        RowStream open = stream;
        stream = null;
        fetched = null;
        if (open != null) {
            Thread.ofVirtual().name("close-stream").start(QueryTag.carry(open::close));
        }
    }
}

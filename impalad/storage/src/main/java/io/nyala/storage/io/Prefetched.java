package io.nyala.storage.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Bytes of a file that were fetched before anybody asked for them. One thread uses it at a time. */
public final class Prefetched implements AutoCloseable {
    private final Buffers buffers;
    private final List<Transfer> pieces = new ArrayList<>();

    public Prefetched(Buffers buffers) {
        this.buffers = buffers;
    }

    /** They are copied, so the two lots of memory can be freed apart. */
    boolean copyTo(Transfer wanted) {
        Optional<Transfer> holder = holderOf(new ByteRange(wanted.position(), wanted.length()));
        holder.map(piece -> piece.between(wanted.position(), wanted.end()))
                .ifPresent(from ->
                        System.arraycopy(from.array(), from.offset(), wanted.array(), wanted.offset(), from.length()));
        return holder.isPresent();
    }

    public boolean holds(ByteRange range) {
        return holderOf(range).isPresent();
    }

    private Optional<Transfer> holderOf(ByteRange range) {
        for (Transfer piece : pieces) {
            if (piece.position() <= range.offset() && range.end() <= piece.end()) {
                return Optional.of(piece);
            }
        }
        return Optional.empty();
    }

    void fetch(OpenFile source, List<ByteRange> ranges) throws IOException {
        List<Transfer> transfers = ranges.stream()
                .map(range -> new Transfer(range.offset(), buffers.take(range.length()), 0, (int) range.length()))
                .toList();
        source.read(transfers);
        pieces.addAll(transfers);
    }

    @Override
    public void close() {
        pieces.clear();
        buffers.close();
    }
}

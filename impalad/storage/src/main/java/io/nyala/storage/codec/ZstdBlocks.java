package io.nyala.storage.codec;

import com.github.luben.zstd.ZstdDecompressCtx;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Zstandard, by the native library. There are as many contexts as threads have ever decompressed at once. */
final class ZstdBlocks {
    private static final Deque<ZstdDecompressCtx> IDLE = new ConcurrentLinkedDeque<>();

    private ZstdBlocks() {}

    static int decompress(Block block) {
        ZstdDecompressCtx idle = IDLE.pollFirst();
        ZstdDecompressCtx context = idle != null ? idle : new ZstdDecompressCtx();
        try {
            return context.decompressByteArray(
                    block.target(),
                    block.targetOffset(),
                    block.capacity(),
                    block.source(),
                    block.offset(),
                    block.length());
        } finally {
            IDLE.addFirst(context);
        }
    }
}

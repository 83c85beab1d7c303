package io.nyala.storage.orc;

import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.Bytes;
import java.util.Map;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/** The streams of one column in one stripe, still compressed. A stream that is missing reads as empty. */
record ColumnStreams(
        Map<Kind, Bytes> streams, OrcProto.ColumnEncoding encoding, Compression compression, Buffers buffers) {

    boolean has(Kind kind) {
        return streams.containsKey(kind);
    }

    boolean hasDictionary() {
        return encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY
                || encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2;
    }

    ChunkedStream open(Kind kind) {
        return new ChunkedStream(streams.getOrDefault(kind, Bytes.EMPTY), compression, buffers);
    }

    /** Null if no value is NULL. */
    @Nullable
    BitDecoder present() {
        return has(Kind.PRESENT) ? new BitDecoder(open(Kind.PRESENT)) : null;
    }

    RunDecoder signed(Kind kind) {
        return integers(kind, true);
    }

    RunDecoder unsigned(Kind kind) {
        return integers(kind, false);
    }

    private RunDecoder integers(Kind kind, boolean signed) {
        return switch (encoding.getKind()) {
            case DIRECT, DICTIONARY -> new IntegerV1Decoder(open(kind), signed);
            case DIRECT_V2, DICTIONARY_V2 -> new IntegerV2Decoder(open(kind), signed);
        };
    }
}

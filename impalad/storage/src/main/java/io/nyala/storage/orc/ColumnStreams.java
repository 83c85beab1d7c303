package io.nyala.storage.orc;

import io.nyala.columns.BytesVector;
import io.nyala.storage.io.Buffers;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;
import org.jspecify.annotations.Nullable;

/** The streams of one column in one stripe, still compressed. A stream that is missing reads as empty. */
final class ColumnStreams {
    private final OrcProto.ColumnEncoding encoding;
    private final Compression compression;
    private final Buffers buffers;
    private final Map<Kind, ByteRange> places = new EnumMap<>(Kind.class);
    private final Map<Kind, Bytes> loaded = new EnumMap<>(Kind.class);
    private @Nullable BytesVector dictionary;

    ColumnStreams(OrcProto.ColumnEncoding encoding, Compression compression, Buffers buffers) {
        this.encoding = encoding;
        this.compression = compression;
        this.buffers = buffers;
    }

    /** Reads those of the columns' streams that are not in memory yet, together. */
    static void load(FileInput input, Collection<ColumnStreams> columns, Set<Kind> kinds) {
        List<ByteRange> ranges = new ArrayList<>();
        List<Consumer<Bytes>> receivers = new ArrayList<>();
        for (ColumnStreams column : columns) {
            column.places.forEach((kind, place) -> {
                if (kinds.contains(kind) && !column.loaded.containsKey(kind)) {
                    ranges.add(place);
                    receivers.add(bytes -> column.loaded.put(kind, bytes));
                }
            });
        }
        List<Bytes> contents = input.read(ranges);
        for (int i = 0; i < contents.size(); i++) {
            receivers.get(i).accept(contents.get(i));
        }
    }

    void add(Kind kind, ByteRange place) {
        CorruptDataException.check(places.put(kind, place) == null, "a column has two streams of one kind");
    }

    OrcProto.ColumnEncoding encoding() {
        return encoding;
    }

    Buffers buffers() {
        return buffers;
    }

    boolean has(Kind kind) {
        return places.containsKey(kind);
    }

    Optional<ByteRange> place(Kind kind) {
        return Optional.ofNullable(places.get(kind));
    }

    long storedLength(Kind kind) {
        ByteRange place = places.get(kind);
        return place == null ? 0 : place.length();
    }

    /** Decoded when it is first needed. */
    BytesVector dictionary() {
        if (dictionary == null) {
            dictionary = StringDictionary.read(this);
        }
        return dictionary;
    }

    boolean hasDictionary() {
        return encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY
                || encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2;
    }

    ChunkedStream open(Kind kind) {
        return new ChunkedStream(
                has(kind) ? Objects.requireNonNull(loaded.get(kind)) : Bytes.EMPTY, compression, buffers);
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

package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.BytesVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.Vector;
import io.nyala.storage.io.Bytes;
import io.nyala.storage.io.CorruptDataException;
import java.util.Arrays;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** Strings as numbers of entries in the stripe's dictionary, which is decoded when the first value is needed. */
final class DictionaryStringValues implements ValueDecoder {
    private final ColumnStreams streams;
    private final RunDecoder idStream;
    private final int entries;
    private final int[] ids = new int[Batch.DEFAULT_SIZE];
    private @Nullable BytesVector dictionary;

    DictionaryStringValues(ColumnStreams streams) {
        this.streams = streams;
        idStream = streams.unsigned(OrcProto.Stream.Kind.DATA);
        entries = streams.encoding().getDictionarySize();
    }

    @Override
    public Vector next(int count, int @Nullable [] picks, int size, boolean @Nullable [] nulls) {
        if (dictionary == null) {
            dictionary = readDictionary();
        }
        narrowIds(idStream.next(count, picks, size), size);
        if (nulls != null) {
            for (int i = 0; i < size; i++) {
                ids[i] = nulls[i] ? entries : ids[i];
            }
        }
        return new DictionaryVector(dictionary, ids, size);
    }

    private void narrowIds(long[] decoded, int size) {
        long last = entries - 1L;
        long outside = 0;
        for (int i = 0; i < size; i++) {
            outside |= decoded[i] | (last - decoded[i]);
        }
        CorruptDataException.check(outside >= 0, "a value is not in its dictionary");
        for (int i = 0; i < size; i++) {
            ids[i] = (int) decoded[i];
        }
    }

    /** If the column has NULLs, they get one more entry. */
    private BytesVector readDictionary() {
        Bytes text = streams.open(OrcProto.Stream.Kind.DICTIONARY_DATA).takeRest();
        // Entries differ, so only one can be empty. That bounds their number before memory is taken for it.
        CorruptDataException.check(entries >= 0 && entries <= text.length() + 1L, "a dictionary has too many entries");
        boolean hasNulls = streams.has(OrcProto.Stream.Kind.PRESENT);
        int size = hasNulls ? entries + 1 : entries;
        streams.buffers().reserve(text.length() + size * (2L * Integer.BYTES + 1));
        int[] starts = new int[size];
        int[] lengths = new int[size];
        readLengths(starts, lengths, text.length());
        boolean[] nulls = null;
        if (hasNulls) {
            nulls = new boolean[size];
            nulls[entries] = true;
        }
        return new BytesVector(
                Arrays.copyOfRange(text.array(), text.offset(), text.end()), starts, lengths, nulls, size);
    }

    private void readLengths(int[] starts, int[] lengths, int textLength) {
        RunDecoder lengthStream = streams.unsigned(OrcProto.Stream.Kind.LENGTH);
        int start = 0;
        for (int done = 0; done < entries; done += Batch.DEFAULT_SIZE) {
            int count = Math.min(entries - done, Batch.DEFAULT_SIZE);
            long[] decoded = lengthStream.next(count);
            long total = DirectStringValues.checkedTotal(decoded, count);
            CorruptDataException.check(total <= textLength - start, "a dictionary is shorter than its entries");
            for (int i = 0; i < count; i++) {
                starts[done + i] = start;
                lengths[done + i] = (int) decoded[i];
                start += lengths[done + i];
            }
        }
    }

    @Override
    public void skip(long count) {
        idStream.skip(count);
    }

    @Override
    public void seek(Positions positions) {
        idStream.seek(positions);
    }
}

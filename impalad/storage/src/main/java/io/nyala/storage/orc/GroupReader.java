package io.nyala.storage.orc;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.storage.io.CorruptDataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/** Reads structs, lists or maps. A struct is read like a list of one element, which its parts hold. */
final class GroupReader extends PartReader {
    private final @Nullable BitDecoder present;
    /** Null for a struct. */
    private final @Nullable RunDecoder lengthStream;

    private final MemoryAccount memory;
    private final List<VectorSelector> spreaders;

    // The entries that were decoded last.
    private final boolean[] stepNulls = new boolean[Batch.DEFAULT_SIZE];
    private final int[] stepLengths = new int[Batch.DEFAULT_SIZE];
    private long[] partWeights = {};

    // The entries that were appended.
    private boolean[] nulls = {};
    private int[] starts = {};
    private int[] lengths = {};
    private int size;
    private int elementCount;
    private boolean anyNull;

    GroupReader(ColumnStreams streams, boolean isCollection, List<PartReader> parts, RowIndex index) {
        super(parts, index);
        present = streams.present();
        lengthStream = isCollection ? streams.unsigned(OrcProto.Stream.Kind.LENGTH) : null;
        memory = streams.buffers();
        spreaders = parts.stream().map(_ -> new VectorSelector()).toList();
    }

    @Override
    void seek(Positions positions) {
        if (present != null) {
            present.seek(positions);
        }
        if (lengthStream != null) {
            lengthStream.seek(positions);
        }
    }

    @Override
    void pass(long count) {
        long values = present == null ? count : present.skip(count);
        long elements = lengthStream == null ? values : 0;
        for (long left = values; lengthStream != null && left > 0; left -= Batch.DEFAULT_SIZE) {
            int step = (int) Math.min(left, Batch.DEFAULT_SIZE);
            elements += DirectStringValues.checkedTotal(lengthStream.next(step), step);
        }
        for (PartReader part : parts) {
            part.skip(elements);
        }
    }

    /** Decodes the NULLs and lengths of the next entries, and returns the sum of the lengths. */
    private long step(int count) {
        int values = present == null ? count : present.nextInverted(stepNulls, count);
        if (lengthStream == null) {
            for (int i = 0; i < count; i++) {
                stepLengths[i] = stepNulls[i] ? 0 : 1;
            }
            return values;
        }
        long[] stored = lengthStream.next(values);
        for (int i = 0, next = 0; i < count; i++) {
            stepLengths[i] = stepNulls[i] ? 0 : (int) stored[next++];
        }
        return DirectStringValues.checkedTotal(stored, values);
    }

    @Override
    void decode(int count) {
        long elements = step(count);
        CorruptDataException.check(
                elements < MemoryAccount.MAX_ARRAY_LENGTH - elementCount, "a list is impossibly long");
        reserve(count);
        for (int i = 0; i < count; i++) {
            add(stepNulls[i], stepLengths[i]);
        }
        for (PartReader part : parts) {
            part.append(elements);
        }
    }

    @Override
    void appendNull() {
        reserve(1);
        add(true, 0);
    }

    private void reserve(int count) {
        nulls = memory.grow(nulls, (long) size + count);
        starts = memory.grow(starts, (long) size + count);
        lengths = memory.grow(lengths, (long) size + count);
    }

    private void add(boolean isNull, int length) {
        anyNull |= isNull;
        nulls[size] = isNull;
        starts[size] = elementCount;
        lengths[size++] = length;
        elementCount += length;
    }

    /**
     * Moves past the next entries, and adds to the weight of each the elements that it has at any depth. Only for a
     * reader that has no scalar part.
     */
    void weigh(long[] weights, int count) {
        catchUp();
        long left = step(count);
        for (int i = 0; lengthStream != null && i < count; i++) {
            weights[i] += stepLengths[i];
        }
        for (int entry = 0; !parts.isEmpty() && left > 0; left -= Batch.DEFAULT_SIZE) {
            int elements = (int) Math.min(left, Batch.DEFAULT_SIZE);
            partWeights = memory.grow(partWeights, elements);
            Arrays.fill(partWeights, 0);
            for (PartReader part : parts) {
                ((GroupReader) part).weigh(partWeights, elements);
            }
            for (int i = 0; i < elements; i++) {
                while (stepLengths[entry] == 0) {
                    entry++;
                }
                stepLengths[entry]--;
                weights[entry] += partWeights[i];
            }
        }
    }

    @Override
    void clear() {
        size = 0;
        elementCount = 0;
        anyNull = false;
        parts.forEach(PartReader::clear);
    }

    @Override
    FlatVector build() {
        if (lengthStream == null && anyNull) {
            return new StructVector(spreadFields(), nulls, size);
        }
        StructVector elements =
                new StructVector(parts.stream().map(PartReader::build).toList(), null, elementCount);
        return lengthStream == null
                ? elements
                : new ListVector(elements, starts, lengths, anyNull ? nulls : null, size);
    }

    /** The fields hold nothing for a struct that is NULL, so each gets one NULL at its end for all of those. */
    private List<FlatVector> spreadFields() {
        for (int i = 0; i < size; i++) {
            starts[i] = nulls[i] ? elementCount : starts[i];
        }
        List<FlatVector> fields = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            parts.get(i).appendNull();
            fields.add(spreaders.get(i).selectFlat(parts.get(i).build(), starts, size));
        }
        return fields;
    }
}

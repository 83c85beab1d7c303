package io.nyala.storage.parquet;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.memory.MemoryAccount;
import java.util.List;

/** Finds the NULLs of a struct, or the NULLs and lengths of a list. */
final class GroupAssembler implements Assembler {
    private final Nesting nesting;
    private final boolean isList;
    private final List<Assembler> parts;
    private final MemoryAccount memory;
    private boolean[] nulls = {};
    private int[] starts = {};
    private int[] lengths = {};
    private int size;
    private int elementCount;

    GroupAssembler(ParquetColumn column, List<Assembler> parts, MemoryAccount memory) {
        nesting = column.nesting();
        isList = column.isCollection();
        this.parts = parts;
        this.memory = memory;
    }

    @Override
    public void clear() {
        size = 0;
        elementCount = 0;
        parts.forEach(Assembler::clear);
    }

    /** Each entry writes the next slot, and only one that starts a value moves on: so the loops have no branch. */
    @Override
    public void append(int[] repetitions, int[] definitions, int from, int to) {
        long room = (long) size + to - from + 1;
        nulls = memory.grow(nulls, room);
        int repetition = nesting.repetition();
        int existence = nesting.existence();
        int definition = nesting.definition();
        int slot = size;
        if (isList) {
            check(elementCount <= MemoryAccount.MAX_ARRAY_LENGTH - (to - from), "a list is impossibly long");
            starts = memory.grow(starts, room);
            int elements = elementCount;
            for (int i = from; i < to; i++) {
                nulls[slot] = definitions[i] < definition;
                starts[slot] = elements;
                slot += startsValue(repetitions[i], definitions[i], repetition, existence);
                elements += startsValue(repetitions[i], definitions[i], repetition + 1, definition + 1);
            }
            starts[slot] = elements;
            elementCount = elements;
        } else {
            for (int i = from; i < to; i++) {
                nulls[slot] = definitions[i] < definition;
                slot += startsValue(repetitions[i], definitions[i], repetition, existence);
            }
        }
        size = slot;
    }

    private static int startsValue(int repetition, int definition, int maxRepetition, int minDefinition) {
        return ~((maxRepetition - repetition) | (definition - minDefinition)) >>> 31;
    }

    @Override
    public FlatVector build() {
        List<FlatVector> fields = parts.stream().map(Assembler::build).toList();
        for (FlatVector field : fields) {
            check(field.size() == (isList ? elementCount : size), "its leaves disagree on the length of a list");
        }
        boolean anyNull = false;
        for (int i = 0; i < size; i++) {
            anyNull |= nulls[i];
        }
        if (!isList) {
            return new StructVector(fields, anyNull ? nulls : null, size);
        }
        lengths = memory.grow(lengths, size);
        for (int i = 0; i < size; i++) {
            lengths[i] = starts[i + 1] - starts[i];
        }
        StructVector elements = new StructVector(fields, null, elementCount);
        return new ListVector(elements, starts, lengths, anyNull ? nulls : null, size);
    }
}

package io.nyala.storage.write.parquet;

import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.VectorSelector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.write.FileEncoder;
import io.nyala.storage.write.StoredField;
import java.util.Iterator;
import java.util.List;

/** Takes the columns of rows apart, into the levels and values of their leaves. */
final class Shredder {
    private final List<StoredField> fields;
    private final VectorSelector selector = new VectorSelector();

    Shredder(List<StoredField> fields) {
        this.fields = fields;
    }

    /** @param chunks one for each leaf, in the schema's order */
    void shred(FlatVector[] columns, List<ChunkWriter> chunks) {
        Iterator<ChunkWriter> leaves = chunks.iterator();
        for (int i = 0; i < columns.length; i++) {
            StoredField field = fields.get(i);
            FlatVector column = columns[i];
            if (field.type().isNested() || column.mayHaveNulls()) {
                enter(field, field, column, Entries.ofRows(column.size()), leaves);
            } else {
                leaves.next().addRows(FileEncoder.unpadded(column, field.type()));
            }
        }
    }

    private void enter(
            StoredField column, StoredField part, FlatVector node, Entries above, Iterator<ChunkWriter> leaves) {
        descend(column, part, node, part.isRequired() ? above : above.intoOptional(node), leaves);
    }

    private void descend(
            StoredField column, StoredField part, FlatVector node, Entries entries, Iterator<ChunkWriter> leaves) {
        SqlType type = part.type();
        switch (node) {
            case StructVector structs -> {
                for (int i = 0; i < structs.fields().size(); i++) {
                    enter(column, part.parts().get(i), structs.fields().get(i), entries, leaves);
                }
            }
            case ListVector maps
            when type.kind() == TypeKind.MAP -> {
                Entries pairs = entries.intoElements(maps);
                FlatVector keys = ((StructVector) maps.elements()).fields().get(0);
                FlatVector values = ((StructVector) maps.elements()).fields().get(1);
                if (keys.mayHaveNulls() && pairs.valuesIn(keys, selector).mayHaveNulls()) {
                    throw new NyalaException(
                            ErrorCode.INVALID_VALUE,
                            "column `%s` has a map with a NULL key, which Parquet cannot hold"
                                    .formatted(column.name()));
                }
                descend(column, part.parts().getFirst(), keys, pairs, leaves);
                enter(column, part.parts().getLast(), values, pairs, leaves);
            }
            case ListVector lists ->
                enter(column, part.parts().getFirst(), lists.elements(), entries.intoElements(lists), leaves);
            default -> leaves.next().add(entries, FileEncoder.unpadded(entries.valuesIn(node, selector), type));
        }
    }
}

package io.nyala.iceberg;

import io.nyala.metadata.table.FileFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the reader must know about some data files of one partition.
 *
 * @param constants by field id, the values of the identity partition fields
 * @param affected by path, the data files to which any deletes apply
 */
public record PieceDetail(
        Map<Integer, byte @Nullable []> constants,
        List<Deletes> positionDeletes,
        List<KeyDeletes> equalityDeletes,
        Map<String, Affected> affected) {

    public static final PieceDetail NONE = new PieceDetail(Map.of(), List.of(), List.of(), Map.of());

    /** A delete file. */
    public record Deletes(
            String path, long length, long modificationTime, String version, FileFormat format, long sequence) {}

    /**
     * The equality deletes that compare the same fields.
     *
     * @param schemaJson has only those fields, and the structs around them
     */
    public record KeyDeletes(String schemaJson, List<Deletes> files) {}

    /**
     * @param sequence its data sequence number: only later equality deletes apply
     * @param positionDeletes places in the piece's list
     * @param equalityDeletes likewise
     */
    public record Affected(long sequence, Set<Integer> positionDeletes, Set<Integer> equalityDeletes) {}
}

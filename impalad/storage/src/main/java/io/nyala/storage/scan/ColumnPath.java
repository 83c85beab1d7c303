package io.nyala.storage.scan;

import java.util.List;
import java.util.stream.Stream;

/**
 * A column of a scan, or a field that is reached from one through structs.
 *
 * @param fields positions in the types that the scan gives, from the outermost struct inwards
 */
public record ColumnPath(int column, List<Integer> fields) {
    public static ColumnPath of(int column) {
        return new ColumnPath(column, List.of());
    }

    public ColumnPath field(int index) {
        return new ColumnPath(
                column, Stream.concat(fields.stream(), Stream.of(index)).toList());
    }
}

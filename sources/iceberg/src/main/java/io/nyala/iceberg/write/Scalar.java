package io.nyala.iceberg.write;

import io.nyala.columns.FlatVector;
import io.nyala.columns.StructVector;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * A scalar of which each row has one: a column, or a field of structs.
 *
 * @param path the position of the column, and then that of each field
 */
record Scalar(NestedField field, List<Integer> path) {
    static List<Scalar> allOf(Schema schema) {
        return below(schema.asStruct(), List.of()).toList();
    }

    private static Stream<Scalar> below(Types.StructType struct, List<Integer> parent) {
        return IntStream.range(0, struct.fields().size()).boxed().flatMap(i -> {
            NestedField field = struct.fields().get(i);
            List<Integer> path = Stream.concat(parent.stream(), Stream.of(i)).toList();
            if (field.type().isStructType()) {
                return below(field.type().asStructType(), path);
            }
            return field.type().isPrimitiveType() ? Stream.of(new Scalar(field, path)) : Stream.empty();
        });
    }

    /** NULL wherever a struct around it is. */
    FlatVector in(FlatVector[] columns) {
        FlatVector values = columns[path.getFirst()];
        for (int position : path.subList(1, path.size())) {
            values = ((StructVector) values).field(position);
        }
        return values;
    }
}

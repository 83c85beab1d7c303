package io.nyala.planner.analysis;

import io.nyala.metadata.error.Position;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Column;
import io.nyala.planner.expression.ColumnAllocator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The column types that hold the rows of VALUES, or of all operands of a set operation. */
final class RowType {
    private final String construct;
    private final List<SqlType> types = new ArrayList<>();

    RowType(String construct) {
        this.construct = construct;
    }

    void widen(List<SqlType> row, Position position) {
        if (types.isEmpty()) {
            types.addAll(row);
        }
        if (row.size() != types.size()) {
            throw Errors.invalid(
                    position,
                    "%s has %s here, but began with %d"
                            .formatted(construct, Errors.count(row.size(), "column"), types.size()));
        }
        for (int i = 0; i < row.size(); i++) {
            if (!types.get(i).equals(row.get(i))) {
                types.set(
                        i,
                        Casts.commonType(types.get(i), row.get(i), "column " + (i + 1) + " of " + construct, position));
            }
        }
    }

    List<SqlType> types() {
        return types;
    }

    List<Column> allocate(List<String> names, ColumnAllocator allocator) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> allocator.allocate(names.get(i), types.get(i)))
                .toList();
    }
}

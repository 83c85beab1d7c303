package io.nyala.planner.expression;

import io.nyala.metadata.type.SqlType;

/** Gives each column of one query its own id. */
public final class ColumnAllocator {
    private int nextId;

    public Column allocate(String name, SqlType type) {
        return new Column(nextId++, type, name);
    }

    /** A new column with the name and type of another. */
    public Column copyOf(Column column) {
        return allocate(column.name(), column.type());
    }
}

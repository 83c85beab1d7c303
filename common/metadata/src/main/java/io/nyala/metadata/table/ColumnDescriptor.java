package io.nyala.metadata.table;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;

/** A column of a table. Its name is in lower case, and its comment is empty if it has none. */
public record ColumnDescriptor(String name, SqlType type, String comment, ColumnStatistics statistics) {
    public ColumnDescriptor(String name, SqlType type) {
        this(name, type, "", ColumnStatistics.UNKNOWN);
    }

    public Field field() {
        return new Field(name, type);
    }

    public ColumnDescriptor withStatistics(ColumnStatistics known) {
        return new ColumnDescriptor(name, type, comment, known);
    }
}

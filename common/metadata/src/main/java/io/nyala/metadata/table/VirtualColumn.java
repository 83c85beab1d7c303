package io.nyala.metadata.table;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import java.util.Optional;

/** A column that every table has and {@code *} leaves out. In a scan they come after the table's own, in this order. */
public enum VirtualColumn {
    /** The full path of the row's file. */
    FILE_NAME(new Field("input__file__name", SqlType.STRING)),
    /** The number of the row in its file, from 0. */
    FILE_POSITION(new Field("file__position", SqlType.BIGINT));

    @SuppressWarnings("ImmutableEnumChecker") // A field and its type copy their lists.
    private final Field field;

    VirtualColumn(Field field) {
        this.field = field;
    }

    public Field field() {
        return field;
    }

    /** The one at a position among the columns of a scan, if that lies beyond the table's own. */
    public static Optional<VirtualColumn> at(int position, int tableColumns) {
        return position < tableColumns ? Optional.empty() : Optional.of(values()[position - tableColumns]);
    }
}

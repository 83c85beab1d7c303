package io.nyala.storage.write;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.FileColumn;
import java.util.List;

/**
 * A column or a part of one, as a file is to describe it.
 *
 * @param type that of the vectors which the encoder is given
 * @param id by which a table format knows it, or {@link FileColumn#NO_ID}
 * @param isRequired whether the caller has made sure that it is never NULL
 * @param length of a {@link Form#FIXED} or a {@link Form#UUID}
 * @param parts one for each field of the type
 */
public record StoredField(
        String name, SqlType type, int id, boolean isRequired, Form form, int length, List<StoredField> parts) {
    /** What the values are, beyond their type. */
    public enum Form {
        PLAIN,
        /** A DECIMAL of up to 18 digits, stored as an integer where the format has that choice. */
        SHORT_DECIMAL,
        /** A BIGINT of microseconds since midnight. */
        TIME,
        /** A BIGINT of microseconds since 1970 on a local clock. */
        LOCAL_TIMESTAMP,
        /** A BIGINT of microseconds since 1970 in UTC. */
        INSTANT,
        /** A BINARY of one length. */
        FIXED,
        UUID
    }

    /** The rows of a Hive table, as a struct. */
    public static StoredField ofRows(List<Field> columns) {
        return of(new Field("", SqlType.struct(columns)));
    }

    private static StoredField of(Field field) {
        List<StoredField> parts =
                field.type().fields().stream().map(StoredField::of).toList();
        return new StoredField(
                field.name(), field.type(), FileColumn.NO_ID, /* isRequired= */ false, Form.PLAIN, 0, parts);
    }

    public boolean hasId() {
        return id != FileColumn.NO_ID;
    }
}

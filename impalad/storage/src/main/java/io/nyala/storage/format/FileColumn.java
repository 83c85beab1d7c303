package io.nyala.storage.format;

import io.nyala.metadata.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A top-level column of a file.
 *
 * @param type the type in whose layout its reader and statistics give values, or null if it cannot be read
 * @param typeName its type for messages
 */
public record FileColumn(String name, @Nullable SqlType type, String typeName) {
    public static FileColumn of(String name, SqlType type) {
        return new FileColumn(name, type, type.toString());
    }

    /** A column that is an error only for a query that reads it. */
    public static FileColumn unreadable(String name, String typeName) {
        return new FileColumn(name, null, typeName);
    }
}

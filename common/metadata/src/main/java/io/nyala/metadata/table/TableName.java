package io.nyala.metadata.table;

import java.util.Locale;

/** The full name of a table. Names ignore case, so both parts are held in lower case. */
public record TableName(String database, String table) {
    public TableName {
        database = database.toLowerCase(Locale.ROOT);
        table = table.toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}

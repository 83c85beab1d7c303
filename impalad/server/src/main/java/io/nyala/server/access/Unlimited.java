package io.nyala.server.access;

import io.nyala.metadata.table.TableName;
import java.util.List;
import java.util.function.Predicate;

/** Everyone's access when authorisation is off. */
final class Unlimited implements Access {
    @Override
    public boolean administers() {
        return true;
    }

    @Override
    public boolean mayWatch(String user) {
        return true;
    }

    @Override
    public boolean seesDatabase(String database) {
        return true;
    }

    @Override
    public boolean seesDefinition(TableName table) {
        return true;
    }

    @Override
    public boolean seesFunctions(String database) {
        return true;
    }

    @Override
    public List<String> visibleTables(String database, List<String> tables) {
        return tables;
    }

    @Override
    public Predicate<String> visibleColumns(TableName table) {
        return _ -> true;
    }
}

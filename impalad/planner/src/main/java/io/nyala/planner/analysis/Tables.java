package io.nyala.planner.analysis;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.planner.logical.Scan;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.Relation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the tables, views and WITH entries that a FROM clause names. */
final class Tables {
    private final Environment environment;

    Tables(Environment environment) {
        this.environment = environment;
    }

    Source source(Relation.Table reference) {
        List<String> path = reference.path();
        Optional<String> alias = reference.alias().map(Identifier::name);
        for (WithEntry entry : path.size() == 1 ? environment.withEntries() : List.<WithEntry>of()) {
            if (entry.name().equals(path.getFirst())) {
                String name = alias.orElse(entry.name());
                return new Source(List.of(name), name, entry.use());
            }
        }
        return source(path, alias, reference.position());
    }

    /** A table or view of the catalog, by a name of one part or two. */
    Source source(List<String> path, Optional<String> alias, Position position) {
        if (path.size() == 1) {
            environment.naming().unqualified().accept(position);
        }
        TableName name = nameOf(path);
        Rows rows = Errors.at(position, () -> scan(name, alias.orElse(name.table())));
        return alias.map(given -> new Source(List.of(given), name + " " + given, rows))
                .orElseGet(() -> new Source(List.of(name.database(), name.table()), name.toString(), rows));
    }

    /** How many of several names are those of a table: two with its database, one without, or none. */
    int lengthOfName(List<String> names, Position position) {
        for (int length = 2; length > 0; length--) {
            try {
                environment.analysis().catalog().table(nameOf(names.subList(0, length)));
                return length;
            } catch (NyalaException failure) {
                if (failure.code() != ErrorCode.UNKNOWN_DATABASE && failure.code() != ErrorCode.UNKNOWN_TABLE) {
                    throw failure.at(position);
                }
            }
        }
        return 0;
    }

    /** The error for names that start with no table's. */
    NyalaException unknown(List<String> names, Position position) {
        TableName name = nameOf(names.subList(0, 2));
        boolean hasDatabase = environment.analysis().catalog().databaseNames().contains(name.database());
        return (hasDatabase ? unknownTable(name) : unknownDatabase(name)).at(position);
    }

    private TableName nameOf(List<String> path) {
        return new TableName(
                path.size() == 2 ? path.getFirst() : environment.naming().database(), path.getLast());
    }

    private Rows scan(TableName name, String alias) {
        TableDescriptor table = find(name);
        if (table.isView()) {
            return Views.expand(table, environment);
        }
        table.checkReadable();
        Scan scan = Scan.of(table, alias, environment.analysis().catalog(), environment.columns());
        return new Rows(
                scan,
                scan.outputs(),
                table.columns().stream().map(ColumnDescriptor::name).toList());
    }

    private TableDescriptor find(TableName name) {
        try {
            return environment.analysis().catalog().table(name);
        } catch (NyalaException failure) {
            throw switch (failure.code()) {
                case UNKNOWN_DATABASE -> unknownDatabase(name);
                case UNKNOWN_TABLE -> unknownTable(name);
                default -> failure;
            };
        }
    }

    private NyalaException unknownDatabase(TableName name) {
        String suggestion = Suggestions.didYouMean(name.database(), environment.analysis().catalog().databaseNames().stream());
        return new NyalaException(ErrorCode.UNKNOWN_DATABASE, "no database `" + name.database() + "`" + suggestion);
    }

    private NyalaException unknownTable(TableName name) {
        Stream<String> known = Stream.concat(
                environment.withEntries().stream().map(WithEntry::name),
                environment.analysis().catalog().tableNames(name.database()).stream());
        String detail = "no table `" + name.table() + "` in the database " + name.database();
        return new NyalaException(ErrorCode.UNKNOWN_TABLE, detail + Suggestions.didYouMean(name.table(), known));
    }
}

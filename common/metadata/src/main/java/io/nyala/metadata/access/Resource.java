package io.nyala.metadata.access;

import io.nyala.metadata.table.TableName;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a privilege is held on.
 *
 * @param path the names of a database, a table and a column as far as the kind has them, or one normalised URI
 */
public record Resource(Kind kind, List<String> path) {
    public static final Resource SERVER = new Resource(Kind.SERVER, List.of());

    public enum Kind {
        SERVER(0),
        DATABASE(1),
        TABLE(2),
        COLUMN(3),
        URI(1);

        private final int names;

        Kind(int names) {
            this.names = names;
        }
    }

    public Resource {
        if (path.size() != kind.names) {
            throw new IllegalArgumentException("a " + kind + " cannot be named " + path);
        }
        path = kind == Kind.URI
                ? List.copyOf(path)
                : path.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    public static Resource database(String name) {
        return new Resource(Kind.DATABASE, List.of(name));
    }

    public static Resource table(TableName name) {
        return new Resource(Kind.TABLE, List.of(name.database(), name.table()));
    }

    public static Resource column(TableName table, String name) {
        return new Resource(Kind.COLUMN, List.of(table.database(), table.table(), name));
    }

    /** Of a table or a column. */
    public TableName tableName() {
        return new TableName(path.get(0), path.get(1));
    }

    /** All that it lies in, from the server down, and then itself. A URI lies directly in the server. */
    Stream<Resource> lineage() {
        return switch (kind) {
            case SERVER -> Stream.of(this);
            case DATABASE, URI -> Stream.of(SERVER, this);
            case TABLE -> Stream.of(SERVER, database(path.getFirst()), this);
            case COLUMN -> Stream.of(SERVER, database(path.getFirst()), table(tableName()), this);
        };
    }

    /** Whether the other is this one, or lies in it. */
    public boolean contains(Resource other) {
        if (kind == Kind.SERVER) {
            return true;
        } else if (kind == Kind.URI || other.kind == Kind.URI) {
            return kind == other.kind && (other.name() + "/").startsWith(name() + "/");
        }
        return other.path.size() >= path.size()
                && other.path.subList(0, path.size()).equals(path);
    }

    /** Empty for the server. */
    public String name() {
        return String.join(".", path);
    }

    @Override
    public String toString() {
        return switch (kind) {
            case SERVER -> "the server";
            case URI -> "the URI " + name();
            default -> "the " + kind.name().toLowerCase(Locale.ROOT) + " " + name();
        };
    }
}

package io.nyala.daemon.web.pages;

import io.nyala.daemon.security.Secrets;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.Quantities;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import io.nyala.proto.CatalogProto.DescribeResponse;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Databases, their tables and a table's definition, as the metastore has them. catalogd and coordinators both show it. */
public record CatalogBrowser(Source source) {
    public static final Link DATABASES = Link.to("/catalog").with("database", "");

    /** Gives only what the visitor may see, and throws a {@link Refusal} where it fails. */
    public interface Source {
        List<String> databases(Visit visit);

        List<String> tables(Visit visit, String database);

        DescribeResponse.Table describe(Visit visit, String database, String table);
    }

    /** As in the parameter {@code db.table}. */
    public record Name(String database, String table) {
        public static Name in(Visit visit, String parameter) {
            String[] parts = visit.required(parameter).toLowerCase(Locale.ROOT).split("\\.", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
                throw Refusal.badRequest("The parameter " + parameter + " must be like database.table.");
            }
            return new Name(parts[0], parts[1]);
        }

        public Link link() {
            return Link.to("/catalog_object").with("object_type", "TABLE").with("object_name", this);
        }

        @Override
        public String toString() {
            return database + "." + table;
        }
    }

    /** Adds the tables of {@code ?database=}, or else the databases. */
    public View addNames(View view, Visit visit) {
        String database = visit.parameter("database").toLowerCase(Locale.ROOT);
        if (!database.isEmpty()) {
            List<String> tables =
                    source.tables(visit, database).stream().sorted().toList();
            return view.filtered("Filter tables")
                    .add(trail(database))
                    .add(new Table<>("tables", tables)
                            .column(
                                    "name",
                                    "Table",
                                    table -> Cell.code(table).linkedTo(new Name(database, table).link()))
                            .field("fqtn", table -> new Name(database, table).toString())
                            .whenEmpty("There is no table to show.")
                            .titled(Quantities.counted(tables.size(), "table")));
        }
        Table<String> databases = new Table<>(
                        "databases", source.databases(visit).stream().sorted().toList())
                .column("name", "Database", name -> Cell.code(name).linkedTo(DATABASES.with("database", name)))
                .whenEmpty("There is no database to show.");
        if (!visit.has("database")) {
            // Impala's scripts expect all names at once, which takes a call for each database.
            databases.field("tables", name -> tablesIn(name, visit));
        }
        return view.filtered("Filter databases").add(databases);
    }

    private List<Map<String, String>> tablesIn(String database, Visit visit) {
        try {
            return source.tables(visit, database).stream()
                    .sorted()
                    .map(table -> Map.of("name", table, "fqtn", new Name(database, table).toString()))
                    .toList();
        } catch (Refusal e) {
            if (e.status() != 404) {
                throw e;
            }
            // It has just been dropped.
            return List.of();
        }
    }

    /** The page of {@code ?object_name=db.table}. */
    public View table(Visit visit) {
        String type = visit.parameter("object_type").toUpperCase(Locale.ROOT);
        if (!Set.of("", "TABLE", "VIEW").contains(type)) {
            throw Refusal.badRequest("The object_type '" + type + "' is not supported. There are TABLE and VIEW.");
        }
        Name name = Name.in(visit, "object_name");
        DescribeResponse.Table table = source.describe(visit, name.database(), name.table());
        View view = new View(name.toString())
                .lead(table.getPropertiesOrDefault("comment", ""))
                .under("/catalog")
                .filtered("Filter columns")
                .add(trail(name.database()));
        if (!table.getType().isEmpty()) {
            view.add(Facts.strip()
                    .add("type", "Kind", Cell.text(table.getType()))
                    .add("owner", "Owner", Cell.textIfAny(table.getOwner().getName()))
                    .add(
                            "create_time",
                            "Created",
                            table.getCreateTime() == 0
                                    ? Cell.NONE
                                    : Cell.time(Instant.ofEpochSecond(table.getCreateTime())))
                    .add("location", "Location", Cell.textIfAny(Secrets.hide(table.getLocation()))));
        }
        view.add(columns("columns", table.getDataColumnsList()).titled("Columns"));
        if (table.getPartitionColumnsCount() > 0) {
            view.add(columns("partition_columns", table.getPartitionColumnsList())
                    .titled("Partitioned by"));
        }
        if (!table.getViewExpandedText().isEmpty()) {
            view.add(Block.preformatted(Secrets.hideInSql(table.getViewExpandedText()))
                    .titled("Query"));
        }
        if (table.getPropertiesCount() > 0) {
            view.add(new Table<>("properties", new TreeMap<>(table.getPropertiesMap()).entrySet())
                    .column("key", "Property", property -> Cell.code(property.getKey()))
                    .column(
                            "value",
                            "Value",
                            property -> Cell.code(Secrets.hideValue(property.getKey(), property.getValue())))
                    .titled("Properties"));
        }
        return view;
    }

    private static Block columns(String key, List<DescribeResponse.Column> columns) {
        return new Table<>(key, columns)
                .column("name", "Name", column -> Cell.code(column.getName()))
                .column("type", "Type", column -> Cell.code(column.getType()))
                .column("comment", "Comment", column -> Cell.prose(column.getComment()));
    }

    private static Block trail(String database) {
        return _ -> Html.tag("nav", "muted")
                .set("aria-label", "Place in the catalog")
                .add(Html.link(DATABASES).add("Databases"))
                .add("  /  ")
                .add(Html.link(DATABASES.with("database", database)).add(database));
    }
}

package io.nyala.server.catalog;

import static io.nyala.server.catalog.InformationView.CATALOG;
import static io.nyala.server.catalog.InformationView.COLUMNS;
import static io.nyala.server.catalog.InformationView.ROUTINES;
import static io.nyala.server.catalog.InformationView.SCHEMATA;
import static io.nyala.server.catalog.InformationView.TABLES;
import static io.nyala.server.catalog.InformationView.VIEWS;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.ComputedRows;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.DescribeResponse;
import io.nyala.proto.InspectionProto.TableDigest;
import io.nyala.server.catalog.InformationView.Column;
import io.nyala.server.catalog.InformationView.Schema;
import io.nyala.server.catalog.InformationView.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** One reading of a view of {@code information_schema}. It fetches only what is wanted, and fills no cache of tables. */
final class InformationReader<T> {
    private static final int MAX_WARNINGS = 20;

    private final VisibleCatalog catalog;
    private final Consumer<String> warnings;
    private final InformationView<T> view;
    private final List<String> columns;
    private final Predicate<Map<String, String>> mayBeWanted;
    private int faults;

    private interface Walk<T> {
        void over(InformationReader<T> reader, String schema, Consumer<T> subjects);
    }

    private InformationReader(
            VisibleCatalog catalog,
            Consumer<String> warnings,
            InformationView<T> view,
            List<String> columns,
            Predicate<Map<String, String>> mayBeWanted) {
        this.catalog = catalog;
        this.warnings = warnings;
        this.view = view;
        this.columns = columns;
        this.mayBeWanted = mayBeWanted;
    }

    static ComputedRows of(TableName name, VisibleCatalog catalog, Consumer<String> warnings) {
        return switch (name.table()) {
            case "schemata" -> of(SCHEMATA, InformationReader::schema, catalog, warnings);
            case "tables" -> of(TABLES, InformationReader::tables, catalog, warnings);
            case "views" -> of(VIEWS, InformationReader::views, catalog, warnings);
            case "columns" -> of(COLUMNS, InformationReader::columns, catalog, warnings);
            case "routines" ->
                of(
                        ROUTINES,
                        (reader, schema, found) -> reader.fetch(schema, () -> catalog.functions(schema))
                                .orElse(List.of())
                                .forEach(found),
                        catalog,
                        warnings);
            default -> throw new IllegalArgumentException("no view " + name);
        };
    }

    private static <T> ComputedRows of(
            InformationView<T> view, Walk<T> walk, VisibleCatalog catalog, Consumer<String> warnings) {
        return (columns, mayBeWanted, rows) -> {
            InformationReader<T> reader = new InformationReader<>(catalog, warnings, view, columns, mayBeWanted);
            var rowOf = view.rowOf(columns);
            for (String schema : catalog.databaseNames()) {
                if (reader.isWanted(CATALOG, schema)) {
                    walk.over(reader, schema, subject -> rows.accept(rowOf.apply(subject)));
                }
            }
        };
    }

    private boolean isWanted(String... name) {
        List<String> naming = view.naming(name.length);
        Map<String, String> known = new HashMap<>();
        for (int i = 0; i < name.length; i++) {
            known.put(naming.get(i), name[i]);
        }
        return mayBeWanted.test(known);
    }

    private void schema(String schema, Consumer<Schema> found) {
        Optional<DescribeResponse> details = view.naming(2).containsAll(columns)
                ? Optional.empty()
                : fetch(schema, () -> catalog.describeDatabase(schema));
        found.accept(new Schema(
                schema, details.orElse(DescribeResponse.getDefaultInstance()).getDatabase()));
    }

    private void tables(String schema, Consumer<Table> found) {
        List<String> names = names(schema, catalog::tableNames);
        if (view.naming(3).containsAll(columns)) {
            names.forEach(name -> found.accept(
                    new Table(schema, TableDigest.newBuilder().setName(name).build())));
        } else {
            digests(schema, names, /* withColumns= */ false, found);
        }
    }

    private void views(String schema, Consumer<Table> found) {
        digests(schema, names(schema, catalog::viewNames), /* withColumns= */ false, found);
    }

    private void columns(String schema, Consumer<Column> found) {
        digests(
                schema,
                names(schema, catalog::tableNames),
                /* withColumns= */ true,
                table -> {
                    int position = 0;
                    Predicate<String> visible = catalog.access()
                            .visibleColumns(new TableName(schema, table.digest().getName()));
                    Consumer<Column> shown = one -> {
                        if (visible.test(one.column().name())) {
                            found.accept(one);
                        }
                    };
                    for (ColumnDescriptor column :
                            TableCodec.decodeColumns(table.digest().getDataColumnsList())) {
                        shown.accept(new Column(table, column, ++position, /* isPartitionColumn= */ false));
                    }
                    for (ColumnDescriptor column :
                            TableCodec.decodeColumns(table.digest().getPartitionColumnsList())) {
                        shown.accept(new Column(table, column, ++position, /* isPartitionColumn= */ true));
                    }
                });
    }

    private List<String> names(String schema, Function<String, List<String>> lister) {
        return fetch(schema, () -> lister.apply(schema)).orElse(List.of()).stream()
                .filter(name -> isWanted(CATALOG, schema, name))
                .toList();
    }

    private void digests(String schema, List<String> names, boolean withColumns, Consumer<Table> found) {
        if (schema.equals(InformationSchema.NAME)) {
            names.forEach(name -> found.accept(new Table(schema, builtIn(name))));
            return;
        }
        catalog.digests(schema, names, withColumns, digest -> {
            if (digest.hasFault()) {
                warn(schema + "." + digest.getName(), digest.getFault());
            }
            found.accept(new Table(schema, digest));
        });
    }

    private static TableDigest builtIn(String name) {
        List<ColumnDescriptor> columns = InformationSchema.descriptor(new TableName(InformationSchema.NAME, name))
                .columns();
        return TableDigest.newBuilder()
                .setName(name)
                .setIsView(true)
                .addAllDataColumns(TableCodec.encodeColumns(columns))
                .build();
    }

    /** Empty if the database has just been dropped or cannot be read. An outage fails the statement. */
    private <R> Optional<R> fetch(String schema, Supplier<R> call) {
        try {
            return Optional.of(call.get());
        } catch (NyalaException e) {
            if (e.code().isCatalogOutage() || e.code() == ErrorCode.CANCELLED) {
                throw e;
            } else if (e.code() != ErrorCode.UNKNOWN_DATABASE) {
                warn("the database " + schema, e.detail());
            }
            return Optional.empty();
        }
    }

    private void warn(String subject, String fault) {
        String name = InformationSchema.NAME + "." + view.name();
        if (++faults <= MAX_WARNINGS) {
            warnings.accept("%s is incomplete for %s: %s".formatted(name, subject, fault));
        } else if (faults == MAX_WARNINGS + 1) {
            warnings.accept(name + " is incomplete for more than these");
        }
    }
}

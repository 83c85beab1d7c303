package io.nyala.iceberg.catalog;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.CatalogProto.DdlRequest.Alter;
import io.nyala.proto.SourceProto.AlterSource;
import io.nyala.proto.SourceProto.Constant;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.UpdateProperties;

/** The forms of ALTER TABLE. Each change of the metadata is one commit. */
record Alteration(Site site, TableDescriptor record) {
    void run(DdlRequest request) {
        switch (request.getOperationCase()) {
            case ALTER -> alter(request);
            case ALTER_COLUMNS ->
                commit(table -> new ColumnChanges(table).apply(request.getAlterColumns(), request.getConditional()));
            case COMMENT_COLUMN -> commit(table -> new ColumnChanges(table).comment(request.getCommentColumn()));
            default -> {
                AlterSource change = request.getAlterSource();
                switch (change.getChangeCase()) {
                    case SET_PARTITION_SPEC ->
                        commit(table -> PartitionSpecs.replace(
                                table, change.getSetPartitionSpec().getTransformsList()));
                    case EXECUTE -> commit(table -> execute(table, change.getExecute()));
                    default ->
                        throw new NyalaException(ErrorCode.NOT_SUPPORTED, "an Iceberg table has no range partitions");
                }
            }
        }
    }

    private void commit(Consumer<Table> change) {
        Operations operations = site.openSupported(record);
        TableState.refusalOfAll(operations).ifPresent(reason -> {
            throw new NyalaException(ErrorCode.NOT_SUPPORTED, "cannot change %s: %s".formatted(record.name(), reason));
        });
        TableMetadata before = operations.current();
        Failures.untilCommitted(operations, change);
        if (operations instanceof DirectoryOperations || !operations.name.equals(record.name())) {
            // This record only shows the table, and has had no part in the commit.
            Operations.tidy(record.name(), () -> {
                TableMetadata after = operations.current();
                var _ = site.records()
                        .replace(
                                record,
                                Placement.CATALOG,
                                TableState.columnsOf(after.schema()),
                                RecordProperties.mirror(record.properties(), before, after));
            });
        }
    }

    private void alter(DdlRequest request) {
        Alter change = request.getAlter();
        Stream.concat(change.getSetPropertiesMap().keySet().stream(), change.getUnsetPropertiesList().stream())
                .filter(RecordProperties::isFixed)
                .findFirst()
                .ifPresent(key -> {
                    throw new NyalaException(
                            ErrorCode.NOT_SUPPORTED,
                            "the property '%s' of an Iceberg table cannot be changed".formatted(key));
                });
        Map<String, String> set = new HashMap<>(change.getSetPropertiesMap());
        set.keySet().removeIf(RecordProperties::isOnlyInRecord);
        List<String> unset = change.getUnsetPropertiesList().stream()
                .filter(key -> !RecordProperties.isOnlyInRecord(key))
                .toList();
        if (!set.isEmpty() || !unset.isEmpty()) {
            commit(table -> changeProperties(table, set, unset));
        }
        Alter.Builder rest = change.toBuilder();
        set.keySet().forEach(rest::removeSetProperties);
        if (Boolean.parseBoolean(change.getSetPropertiesMap().get("EXTERNAL"))
                && !change.containsSetProperties(RecordProperties.PURGE)) {
            // Whoever makes a table external wants its files to outlive it.
            rest.addUnsetProperties(RecordProperties.PURGE);
        }
        if (change.hasNewName()) {
            makeExternal(request);
            keepPlace(rest);
        }
        if (!rest.build().equals(Alter.getDefaultInstance())) {
            site.records().execute(request.toBuilder().setAlter(rest).build());
        }
    }

    /** A metastore moves the directory of a record that was not external before the request that renames it. */
    private void makeExternal(DdlRequest rename) {
        if (!Boolean.parseBoolean(record.properties().get("EXTERNAL"))) {
            site.records()
                    .execute(rename.toBuilder()
                            .setAlter(Alter.newBuilder().putSetProperties("EXTERNAL", "TRUE"))
                            .build());
        }
    }

    /** Neither the directory, nor the name by which a catalog knows the table, may follow the record's name. */
    private void keepPlace(Alter.Builder rename) {
        rename.addUnsetProperties("TRANSLATED_TO_EXTERNAL");
        if (Placement.catalogOf(record.properties()).equals(Placement.HADOOP_CATALOG)
                && !record.properties().containsKey(Placement.IDENTIFIER)) {
            rename.putSetProperties(
                    Placement.IDENTIFIER,
                    record.name().database() + "." + record.name().table());
        }
    }

    private static void changeProperties(Table table, Map<String, String> set, List<String> unset) {
        Map<String, String> all = new HashMap<>(table.properties());
        all.putAll(set);
        unset.forEach(all::remove);
        RecordProperties.check(all, set.keySet());
        UpdateProperties update = table.updateProperties();
        set.forEach(update::set);
        unset.forEach(update::remove);
        if ("2".equals(set.get(TableProperties.FORMAT_VERSION)) && TableUtil.formatVersion(table) == 1) {
            RecordProperties.defaultModes(all).forEach(update::set);
        }
        update.commit();
    }

    private void execute(Table table, AlterSource.Procedure procedure) {
        String name = procedure.getName().toLowerCase(Locale.ROOT);
        Constant argument =
                procedure.getArgumentsCount() == 1 ? procedure.getArguments(0) : Constant.getDefaultInstance();
        long millis = Instant.ofEpochSecond(
                        argument.getTimestamp().getEpochSecond(),
                        argument.getTimestamp().getNano())
                .toEpochMilli();
        if (name.equals("rollback") && argument.hasInteger()) {
            table.manageSnapshots().rollbackTo(argument.getInteger()).commit();
        } else if (name.equals("rollback") && argument.hasTimestamp()) {
            // The library wants one that is strictly older, and time travel takes one of that very time.
            table.manageSnapshots().rollbackToTime(millis + 1).commit();
        } else if (name.equals("expire_snapshots") && argument.hasTimestamp()) {
            table.expireSnapshots()
                    .expireOlderThan(millis)
                    .planWith(site.threads())
                    .commit();
        } else {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "cannot EXECUTE %s with these arguments: an Iceberg table has rollback(snapshot id), rollback(timestamp) and expire_snapshots(timestamp)"
                            .formatted(name));
        }
    }
}

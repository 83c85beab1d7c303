package io.nyala.catalogd.endpoint;

import io.nyala.catalogd.metastore.hive.HiveTables;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.AlterTableRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * A client's new record of a table, which replaces the stored one.
 *
 * @param cascade whether the partitions get the new columns too
 * @param expected a property that the stored record must have, and its value
 */
@SuppressWarnings("NullAway") // Thrift marks every getter as nullable, even those of fields that are always set.
record TableAlteration(Table wanted, boolean cascade, Optional<Expectation> expected) {
    /** Iceberg commits by pointing this property at a new file. */
    private static final String POINTER = "metadata_location";

    private static final String FORMER_POINTER = "previous_metadata_location";

    record Expectation(String key, @Nullable String value) {}

    static TableAlteration of(Table wanted, @Nullable EnvironmentContext context) {
        String value = Requests.setting(context, "expected_parameter_value").orElse(null);
        return new TableAlteration(
                wanted,
                Requests.isOn(context, "CASCADE"),
                Requests.setting(context, "expected_parameter_key").map(key -> new Expectation(key, value)));
    }

    static TableAlteration of(AlterTableRequest request) {
        TableAlteration byContext = of(request.getTable(), request.getEnvironmentContext());
        return request.isSetExpectedParameterKey()
                ? new TableAlteration(
                        request.getTable(),
                        byContext.cascade(),
                        Optional.of(new Expectation(
                                request.getExpectedParameterKey(), request.getExpectedParameterValue())))
                : byContext;
    }

    /** Leaves the fields that are the metastore's own, and those that an old client knows nothing of. */
    void applyTo(Table stored) {
        TableForm.refuseTransactional(TableForm.complete(stored));
        expected.ifPresent(expectation -> check(stored, expectation));
        checkNoCommitIsLost(stored);
        if (!namesAndTypes(stored.getPartitionKeys()).equals(namesAndTypes(wanted.getPartitionKeys()))) {
            throw new NyalaException(ErrorCode.INVALID_QUERY, "partition keys can not be changed");
        }
        Table copy = wanted.deepCopy();
        if (!copy.getSd().isSetLocation() && stored.isSetSd()) {
            copy.getSd().setLocation(stored.getSd().getLocation());
        }
        stored.setDbName(copy.getDbName());
        stored.setTableName(copy.getTableName());
        if (copy.isSetTableType()) {
            stored.setTableType(copy.getTableType());
        } else if (HiveTables.EXTERNAL_TYPE.equals(stored.getTableType())) {
            // Without it a Hive Metastore makes the table a managed one.
            copy.getParameters().putIfAbsent(HiveTables.EXTERNAL, "TRUE");
        }
        stored.setSd(copy.getSd());
        stored.setPartitionKeys(copy.getPartitionKeys());
        stored.setParameters(copy.getParameters());
        stored.setViewOriginalText(copy.getViewOriginalText());
        stored.setViewExpandedText(copy.getViewExpandedText());
        stored.setLastAccessTime(copy.getLastAccessTime());
        stored.setRetention(copy.getRetention());
        // An old client sends no kind of owner, which reads as USER.
        if (!Objects.equals(stored.getOwner(), copy.getOwner()) || copy.getOwnerType() != PrincipalType.USER) {
            stored.setOwner(copy.getOwner());
            stored.setOwnerType(copy.getOwnerType());
        }
    }

    /** No lock is served, so even a client that expects nothing may move the pointer only from where it is. */
    private void checkNoCommitIsLost(Table stored) {
        String pointer = stored.getParameters().get(POINTER);
        boolean isChecked = expected.filter(one -> one.key().equals(POINTER)).isPresent();
        if (pointer != null
                && !isChecked
                && !pointer.equals(wanted.getParameters().get(POINTER))) {
            check(stored, new Expectation(POINTER, wanted.getParameters().get(FORMER_POINTER)));
        }
    }

    /** By the first words, which are the metastore's, Iceberg knows that it may try again. The caller may have no right to the value. */
    private static void check(Table stored, Expectation expectation) {
        String value = stored.getParameters().get(expectation.key());
        if (!Objects.equals(value, expectation.value())) {
            throw new NyalaException(
                    ErrorCode.WRITE_CONFLICT,
                    "The table has been modified. The parameter value for key '%s' is not '%s'"
                            .formatted(expectation.key(), expectation.value()));
        }
    }

    private static List<String> namesAndTypes(List<FieldSchema> columns) {
        return columns.stream()
                .map(column -> (column.getName() + " " + column.getType()).toLowerCase(Locale.ROOT))
                .toList();
    }
}

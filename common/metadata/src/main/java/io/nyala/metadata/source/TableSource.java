package io.nyala.metadata.source;

import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.PointInTime;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.TableReport;
import java.util.List;
import java.util.Optional;

/**
 * catalogd's half of a table format or a key-value store. Calls block, come from many virtual threads at once, and
 * fail with a {@code NyalaException} within a deadline.
 */
public interface TableSource extends AutoCloseable {
    /** Found by {@link java.util.ServiceLoader}. It should load none of its library's classes until it is opened. */
    interface Provider {
        SourceKind kind();

        /** Called when the first such table is used. */
        TableSource open(SourceContext context);
    }

    /**
     * @param table has the source's columns and state, or else is {@linkplain TableDescriptor#refusing refused}
     * @param partitions the values of each; one without values if the table has no partition columns
     */
    record Loaded(TableDescriptor table, List<List<Optional<String>>> partitions) {
        public static Loaded unpartitioned(TableDescriptor table) {
            return new Loaded(table, List.of(List.of()));
        }
    }

    /**
     * The table as it is now, or was. It is called every few seconds for a table in use, so it should be quick and give
     * an equal result where nothing has changed.
     *
     * @param record the table as the metastore has it
     */
    Loaded load(TableDescriptor record, Optional<PointInTime> point);

    /**
     * Divides a scan into pieces, each of which has files, or things that stand for them, and a detail for the reader.
     *
     * @param table one that {@link #load} gave, perhaps in an earlier run of catalogd
     */
    List<PartitionDescriptor> plan(
            TableDescriptor table, List<List<Optional<String>>> partitions, List<Condition> conditions);

    /**
     * Carries out a statement about one of its tables, a commit too, while no other runs on that table.
     *
     * @param record the table as the metastore has it, unless it is to be created
     */
    void execute(DdlRequest request, Optional<TableDescriptor> record);

    /** Says that the metastore's records of the table, or of its partitions, may have changed. */
    default void forget(TableName table) {}

    /** Empty where it has no report of its own. */
    default Optional<TableReport> report(TableDescriptor record, ReportKind kind) {
        return Optional.empty();
    }

    @Override
    default void close() {}
}

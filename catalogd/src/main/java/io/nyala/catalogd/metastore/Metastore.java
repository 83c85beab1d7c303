package io.nyala.catalogd.metastore;

import com.google.protobuf.ByteString;
import io.nyala.metadata.acid.AcidSnapshot;
import io.nyala.metadata.function.UserFunction;
import io.nyala.metadata.source.TableRecords;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.CatalogProto.DdlRequest.Alter;
import io.nyala.proto.CatalogProto.DdlRequest.AlterColumns;
import io.nyala.proto.CatalogProto.DdlRequest.AlterDatabase;
import io.nyala.proto.CatalogProto.DdlRequest.AlterStorage;
import io.nyala.proto.CatalogProto.DdlRequest.CommentColumn;
import io.nyala.proto.CatalogProto.DdlRequest.CreateDatabase;
import io.nyala.proto.CatalogProto.DdlRequest.CreateTable;
import io.nyala.proto.CatalogProto.DdlRequest.DefineView;
import io.nyala.proto.CatalogProto.DdlRequest.DropStatistics;
import io.nyala.proto.CatalogProto.DdlRequest.DropTable;
import io.nyala.proto.CatalogProto.DdlRequest.Partition;
import io.nyala.proto.CatalogProto.DdlRequest.StoreStatistics;
import io.nyala.proto.CatalogProto.DescribeResponse;
import io.nyala.proto.InspectionProto.DigestsRequest;
import io.nyala.proto.InspectionProto.TableDigest;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.StatisticsProto.PartitionSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A metastore, which any thread may call. Calls fail with UNKNOWN_DATABASE, UNKNOWN_TABLE or ALREADY_EXISTS only if
 * the metastore said so. If it gave no answer, they fail with a code that {@code isCatalogOutage}.
 */
public interface Metastore extends AutoCloseable {
    List<String> databaseNames();

    /** Empty if the database has no comment, or has just been dropped. */
    String databaseComment(String database);

    List<String> tableNames(String database);

    List<String> viewNames(String database);

    /** Succeeds for any table that exists, even one that cannot be loaded. */
    Map<String, String> properties(TableName name);

    /** Likewise. Empty for a Hive table and a view. */
    Optional<SourceKind> sourceOf(TableName name);

    TableRecords forSources();

    /** False for a database that cannot be dropped, or that is only a link to another. */
    boolean dropsItsTables(String database);

    /** A table with its statistics, stamped with the given catalog version. */
    TableDescriptor table(TableName name, long version);

    /** The partitions of a partitioned table, without their files. */
    List<PartitionDescriptor> partitions(TableDescriptor table);

    /** Only their values, which is cheap even for a large table. */
    List<List<Optional<String>>> partitionValues(TableDescriptor table);

    /** Those of these partitions that exist, without their files and in any order. */
    List<PartitionDescriptor> partitions(TableDescriptor table, List<List<Optional<String>>> values);

    /** All partitions, or for a table without partitions one with no values. */
    default List<PartitionDescriptor> directories(TableDescriptor table) {
        return table.isPartitioned()
                ? partitions(table)
                : List.of(new PartitionDescriptor(
                        List.of(),
                        table.location(),
                        table.format(),
                        List.of(),
                        table.rowCount(),
                        table.serdeProperties(),
                        PartitionDescriptor.cacheReplication(table.properties()),
                        ByteString.EMPTY));
    }

    /** What a reader of a transactional table sees now. */
    AcidSnapshot acidSnapshot(TableName name);

    DescribeResponse.Database describeDatabase(String name);

    /** Succeeds for any table or view that exists, even one that cannot be loaded. */
    DescribeResponse.Table describe(TableName name);

    void alterDatabase(String name, AlterDatabase change, boolean ifExists);

    void commentColumn(TableName name, CommentColumn change);

    void createDatabase(String name, CreateDatabase definition, String owner);

    /** Fails with DATABASE_NOT_EMPTY if it has tables or functions, unless {@code cascade} says to drop each of them first. */
    void dropDatabase(String name, boolean cascade);

    void createTable(TableName name, CreateTable definition, String owner);

    /** Deletes the files of a managed table, and leaves those of an external one. */
    void dropTable(TableName name, DropTable drop);

    void defineView(TableName name, DefineView definition, String owner);

    void alter(TableName name, Alter alteration);

    void alterStorage(TableName name, AlterStorage change);

    /** Fails with ALREADY_EXISTS if a new column's name is taken or, under {@code ifNotExists}, if all are. */
    void alterColumns(TableName name, AlterColumns change, boolean ifNotExists);

    WriteRecords writes();

    /** Adds all or none, unless {@code ifNotExists}. */
    void addPartitions(TableName name, List<Partition> partitions, boolean ifNotExists);

    /** Deletes their files if dropping the table would, unless a partition that stays has files there. */
    void dropPartitions(TableName name, List<Partition> partitions, boolean purge);

    /** In order of their names. */
    List<UserFunction> functions(String database);

    void createFunction(UserFunction function, String owner);

    /** Fails with UNKNOWN_FUNCTION unless one has exactly these argument types, or likewise none declared. */
    void dropFunction(String database, String name, Optional<List<SqlType>> arguments);

    void storeStatistics(TableName name, StoreStatistics statistics);

    void dropStatistics(TableName name, DropStatistics drop);

    /** Of those of the partitions that have one, by their values. */
    Map<List<Optional<String>>, PartitionSummary> summaries(TableName name, List<List<Optional<String>>> partitions);

    /** @param complete adds the columns that a table keeps outside the metastore */
    List<TableDigest> digests(DigestsRequest request, UnaryOperator<TableDescriptor> complete);

    @Override
    void close();
}

package io.nyala.server.statement;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.metadata.filesystem.WritableStore;
import io.nyala.metadata.table.TableSnapshot;
import io.nyala.planner.WriteOptions;
import io.nyala.planner.WritePlan;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.server.session.Options;
import io.nyala.sql.tree.Insert;
import io.nyala.sql.tree.Statement;
import io.nyala.sql.tree.TableName;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** INSERT, CREATE TABLE AS SELECT and TRUNCATE, by the steps that {@code catalog.proto} gives for a write. */
final class WriteStatements {
    private static final Logger log = LoggerFactory.getLogger(WriteStatements.class);

    /** Hive, Impala and Spark all pass over a directory whose name starts with a dot. */
    private static final String STAGING_PREFIX = ".nyala_staging_";

    private final StatementContext context;
    private final QueryRunner queries;
    private final FileSystems fileSystems;
    private final DdlStatements ddl;
    /** Whether a commit got no clear answer, so that the table may hold its files. */
    private boolean mayHaveCommitted;

    WriteStatements(StatementContext context, QueryRunner queries, FileSystems fileSystems) {
        this.context = context;
        this.queries = queries;
        this.fileSystems = fileSystems;
        ddl = new DdlStatements(context);
    }

    String insert(Insert insert) throws InterruptedException {
        WriteOptions options = options(context.table(insert.table()));
        WritePlan plan = queries.plan(insert, options);
        Path staging = new Path(options.stagingDirectory());
        WritableStore store = WritableStore.of(fileSystems, staging);
        try {
            store.makeDirectories(staging);
            WrittenFiles files = new WrittenFiles(options.table());
            plan.onlyPartition().ifPresent(files::include);
            files.addAll(queries.run(plan::query));
            commit(insert.table(), files.toCommit(options.stagingDirectory(), insert.overwrite()));
            return "Inserted " + files.rows() + " row(s)";
        } finally {
            queries.stop();
            cleanUp(() -> store.delete(staging));
        }
    }

    String createTableAs(Statement.CreateTableAs create) throws InterruptedException {
        TableName name = create.table().name();
        DerivedTable derived = derive(create);
        // A mistake in the statement should show before anything is created.
        var _ = queries.plan(derived.insert(), options(derived.preview()));
        DdlRequest.Builder request =
                ddl.request(name).setConditional(create.table().ifNotExists()).setCreateTable(derived.definition());
        if (!ddl.execute(request, name.position())) {
            return "Table already exists.";
        }
        try {
            return insert(derived.insert());
        } catch (InterruptedException | RuntimeException | Error e) {
            // Otherwise its files would outlive it, and join the table that a second try creates.
            if (!mayHaveCommitted) {
                cleanUp(() -> dropUnfilled(create.table()));
            }
            throw e;
        }
    }

    /** Files that lay at the table's location before it was made are not ours to delete. */
    private void dropUnfilled(Statement.CreateTable create) {
        TableName name = create.name();
        DdlRequest.DropTable.Builder drop = DdlRequest.DropTable.newBuilder().setKeepFiles(true);
        Path location;
        try {
            location = new Path(context.table(name).table().location());
        } finally {
            ddl.execute(ddl.request(name).setDropTable(drop), name.position());
        }
        if (create.location().isEmpty()) {
            WritableStore.of(fileSystems, location).deleteIfEmpty(location);
        }
    }

    String truncate(Statement.Truncate truncate) {
        TableSnapshot table;
        try {
            table = context.readableTable(truncate.table());
        } catch (NyalaException e) {
            if (truncate.ifExists()
                    && (e.code() == ErrorCode.UNKNOWN_TABLE || e.code() == ErrorCode.UNKNOWN_DATABASE)) {
                return "Table does not exist.";
            }
            throw e;
        }
        commit(
                truncate.table(),
                DdlRequest.CommitWrite.newBuilder()
                        .setStagingDirectory(options(table).stagingDirectory())
                        .setTruncate(true)
                        .build());
        return "Table has been truncated.";
    }

    private void commit(TableName table, DdlRequest.CommitWrite files) {
        try {
            ddl.execute(ddl.request(table).setCommitWrite(files), table.position());
        } catch (NyalaException e) {
            mayHaveCommitted = e.code() == ErrorCode.CATALOG_UNREACHABLE;
            throw mayHaveCommitted
                    ? new NyalaException(
                            e.code(),
                            e.detail() + ". Look at the table before you repeat the write: it may be there",
                            e)
                    : e;
        }
    }

    WritePlan plan(Statement write) {
        if (write instanceof Statement.CreateTableAs create) {
            DerivedTable derived = derive(create);
            return queries.plan(derived.insert(), options(derived.preview()));
        }
        Insert insert = (Insert) write;
        return queries.plan(insert, options(context.table(insert.table())));
    }

    private DerivedTable derive(Statement.CreateTableAs create) {
        return new DerivedTable(create, queries.columnsOf(create.query()), context);
    }

    private WriteOptions options(TableSnapshot table) {
        return new WriteOptions(
                table,
                table.table().location() + "/" + STAGING_PREFIX + UUID.randomUUID(),
                context.options().get(Options.ALLOW_UNSAFE_CASTS));
    }

    /** The statement's outcome is settled by now, and a failure here must not hide it. */
    private static void cleanUp(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            log.warn("Could not clean up after a write", e);
        }
    }
}

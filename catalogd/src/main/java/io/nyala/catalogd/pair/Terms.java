package io.nyala.catalogd.pair;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.daemon.rpc.Address;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.type.SqlType;
import io.nyala.proto.CatalogProto.DdlRequest;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The record in the metastore of who may change it. Each turn of a catalogd as the active one is a term, and each term
 * a view: that only one client can create a name is the one atomic step that all metastores have.
 */
public final class Terms {
    private static final String PREFIX = "term_";
    private static final String OWNER = "nyala";

    private final Metastore metastore;
    private final String database;

    public Terms(Metastore metastore, String database) {
        this.metastore = metastore;
        this.database = database;
    }

    /** 0 if there has been none. */
    public long latest() {
        return all().max().orElse(0);
    }

    /** Returns the new term, unless another catalogd was quicker. */
    public OptionalLong claimNext(Address holder) {
        long term = latest() + 1;
        try {
            if (!metastore.databaseNames().contains(database)) {
                metastore.createDatabase(
                        database,
                        DdlRequest.CreateDatabase.newBuilder()
                                .setComment("Says which of Nyala's catalogds is active")
                                .build(),
                        OWNER);
            }
            metastore.defineView(name(term), view(holder), OWNER);
            return OptionalLong.of(term);
        } catch (NyalaException e) {
            // In a close race, a Hive Metastore passes on its database's own error.
            if (e.code() == ErrorCode.ALREADY_EXISTS || latest() >= term) {
                return OptionalLong.empty();
            }
            throw e;
        }
    }

    /** A slow catalogd may then claim one of them again, but will not find it to be the latest. */
    public void dropBefore(long term) {
        all().filter(old -> old < term)
                .forEach(old -> metastore.dropTable(
                        name(old),
                        DdlRequest.DropTable.newBuilder().setView(true).build()));
    }

    private LongStream all() {
        List<String> names;
        try {
            names = metastore.tableNames(database);
        } catch (NyalaException e) {
            if (e.code() != ErrorCode.UNKNOWN_DATABASE) {
                throw e;
            }
            names = List.of();
        }
        return names.stream()
                .filter(name -> name.matches(PREFIX + "\\d{1,18}"))
                .mapToLong(name -> Long.parseLong(name.substring(PREFIX.length())));
    }

    private TableName name(long term) {
        return new TableName(database, PREFIX + term);
    }

    private static DdlRequest.DefineView view(Address holder) {
        String text = "SELECT 1 AS active";
        DdlRequest.DefineView.Builder view = DdlRequest.DefineView.newBuilder()
                .setOriginalText(text)
                .setExpandedText(text)
                .putProperties("comment", holder.toString());
        view.addColumnsBuilder().getFieldBuilder().setName("active").setType(SqlType.TINYINT.toProto());
        return view.build();
    }
}

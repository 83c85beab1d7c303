package io.nyala.catalogd.web;

import io.nyala.catalogd.metastore.Metastore;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.pages.CatalogBrowser;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import io.nyala.proto.CatalogProto.DescribeResponse;
import java.util.List;
import java.util.function.Supplier;

/** All that the metastore has. */
record MetastoreNames(Metastore metastore) implements CatalogBrowser.Source {
    @Override
    public List<String> databases(Visit visit) {
        return ask(metastore::databaseNames);
    }

    @Override
    public List<String> tables(Visit visit, String database) {
        return ask(() -> metastore.tableNames(database));
    }

    @Override
    public DescribeResponse.Table describe(Visit visit, String database, String table) {
        return ask(() -> metastore.describe(new TableName(database, table)));
    }

    private static <T> T ask(Supplier<T> question) {
        try {
            return question.get();
        } catch (NyalaException e) {
            throw new Refusal(e.code().kind() == ErrorCode.Kind.USER ? 404 : 503, e.code() + ": " + e.detail());
        }
    }
}

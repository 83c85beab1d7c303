package io.nyala.kudu.catalog;

import io.nyala.kudu.ClientInternals;
import io.nyala.kudu.KuduCluster;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kudu.client.AlterTableOptions;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduScanToken;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.KuduTableStatistics;
import org.apache.kudu.client.LocatedTablet;
import org.apache.kudu.client.Status;

/** A table in a Kudu, by its name there. It need not exist. */
record StoredTable(KuduCluster cluster, KuduClient client, String name) {

    <T> T call(String verb, KuduCluster.Call<T> call) {
        return cluster.call(verb + " the Kudu table `" + name + "`", call);
    }

    /** As it is now, with its tablets too. */
    KuduTable open() {
        try {
            KuduTable table = call("open", () -> client.openTable(name));
            ClientInternals.forgetTablets(client, table.getTableId());
            return table;
        } catch (NyalaException e) {
            throw isNotFound(e)
                    ? new NyalaException(
                            ErrorCode.INVALID_METADATA,
                            "the Kudu with the masters %s has no table `%s`".formatted(cluster.masters(), name),
                            e)
                    : e;
        }
    }

    List<LocatedTablet> tablets(KuduTable table) {
        return call(
                        "list the tablets of",
                        () -> client.newScanTokenBuilder(table)
                                .includeTableMetadata(false)
                                .build())
                .stream()
                .map(KuduScanToken::getTablet)
                .toList();
    }

    /** They lag by some seconds. A figure that Kudu does not keep is -1. */
    KuduTableStatistics statistics() {
        return call("measure", () -> client.getTableStatistics(name));
    }

    /** Returns when all tablets have the change. */
    void alter(Consumer<AlterTableOptions> change) {
        var _ = call("alter", () -> {
            AlterTableOptions options = new AlterTableOptions();
            change.accept(options);
            return client.alterTable(name, options);
        });
    }

    void dropUnlessGone() {
        try {
            var _ = call("drop", () -> client.deleteTable(name));
        } catch (NyalaException e) {
            if (!isNotFound(e)) {
                throw e;
            }
        }
    }

    /** Whether Kudu itself writes its tables' records into a Hive Metastore. */
    boolean isMirrored() {
        return call("look up", () -> client.getHiveMetastoreConfig() != null);
    }

    void refuseIfMirrored(String verb) {
        if (isMirrored()) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    "cannot %s `%s`: Nyala does not support that in a Kudu with Hive Metastore integration"
                            .formatted(verb, name));
        }
    }

    StoredTable named(String other) {
        return new StoredTable(cluster, client, other);
    }

    String location() {
        return "kudu://" + name;
    }

    private static boolean isNotFound(NyalaException failure) {
        return KuduCluster.statusOf(failure).filter(Status::isNotFound).isPresent();
    }
}

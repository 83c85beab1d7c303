package io.nyala.kudu.access;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.JavaValues;
import io.nyala.kudu.ClientInternals;
import io.nyala.kudu.KuduClients;
import io.nyala.kudu.KuduCluster;
import io.nyala.kudu.KuduColumns;
import io.nyala.kudu.KuduPredicates;
import io.nyala.kudu.TabletScan;
import io.nyala.metadata.type.Field;
import io.nyala.storage.format.Constraint;
import io.nyala.storage.source.RowStream;
import java.util.List;
import java.util.Optional;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Schema;
import org.apache.kudu.client.AsyncKuduScanner.ReadMode;
import org.apache.kudu.client.Client.ScanTokenPB;
import org.apache.kudu.client.Client.TableMetadataPB;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduPredicate;
import org.apache.kudu.client.KuduScanToken;
import org.apache.kudu.client.KuduScanner.KuduScannerBuilder;
import org.apache.kudu.client.ProtobufHelper;

/** Turns the tokens of one scan into streams, with the columns and the join keys that only the executor knows. */
final class TabletOpener {
    /** Beyond this, a list costs the server more than the rows that it keeps back. */
    private static final int MAX_LISTED_VALUES = 1024;

    private final KuduClients clients;
    private final KuduCluster cluster;
    private final List<Field> fields;
    private boolean hasForgotten;

    TabletOpener(KuduClients clients, KuduCluster cluster, List<Field> fields) {
        this.clients = clients;
        this.cluster = cluster;
        this.fields = fields;
    }

    RowStream open(TabletScan scan, RowStream.Request request) {
        return cluster.call("open the tablet", () -> {
            KuduClient client = clients.of(cluster);
            TableMetadataPB table = ScanTokenPB.parseFrom(scan.token()).getTableMetadata();
            forgetOnce(client, table.getTableId());
            Schema schema = ProtobufHelper.pbToSchema(table.getSchema());
            List<ColumnSchema> columns = request.columns().stream()
                    .map(column -> KuduColumns.planned(schema, fields.get(column)))
                    .toList();
            KuduScannerBuilder scanner = KuduScanToken.deserializeIntoScannerBuilder(scan.token(), client)
                    .readMode(ReadMode.READ_AT_SNAPSHOT)
                    .snapshotTimestampRaw(scan.snapshot())
                    .setProjectedColumnNames(
                            columns.stream().map(ColumnSchema::getName).toList());
            request.constraints()
                    .forEach(constraint -> predicate(constraint, schema).ifPresent(scanner::addPredicate));
            request.counters().apply("TabletsRead").increment();
            return new TabletStream(
                    cluster,
                    scanner.build(),
                    columns.stream()
                            .map(column -> new ColumnDecoder(column, request))
                            .toList());
        });
    }

    /** The client would take a range that is newer than its cache for empty. Each token brings its tablet's place. */
    private synchronized void forgetOnce(KuduClient client, String tableId) {
        if (!hasForgotten) {
            ClientInternals.forgetTablets(client, tableId);
            hasForgotten = true;
        }
    }

    private Optional<KuduPredicate> predicate(Constraint constraint, Schema schema) {
        Field field = fields.get(constraint.column());
        return constraint
                .points()
                .filter(points -> !constraint.wantsNull() && points.size() <= MAX_LISTED_VALUES)
                .flatMap(points -> KuduPredicates.in(
                        KuduColumns.planned(schema, field),
                        points.stream()
                                .map(point -> requireNonNull(JavaValues.toJava(point, field.type())))
                                .toList()));
    }
}

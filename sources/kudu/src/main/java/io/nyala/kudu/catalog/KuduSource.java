package io.nyala.kudu.catalog;

import io.nyala.kudu.KuduClients;
import io.nyala.kudu.TableDetail;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.source.SourceContext;
import io.nyala.metadata.source.TableSource;
import io.nyala.metadata.source.TableSource.Loaded;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.proto.CatalogProto.DdlRequest;
import io.nyala.proto.SourceProto.Condition;
import io.nyala.proto.SourceProto.PointInTime;
import io.nyala.proto.SourceProto.ReportKind;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.proto.SourceProto.TableReport;
import java.util.List;
import java.util.Optional;

/** Kudu tables in catalogd. The metastore only says where a table is: its schema is always Kudu's. */
public final class KuduSource implements TableSource {
    public static final class Provider implements TableSource.Provider {
        @Override
        public SourceKind kind() {
            return SourceKind.KUDU;
        }

        @Override
        public TableSource open(SourceContext context) {
            return new KuduSource(context);
        }
    }

    private final KuduClients clients = new KuduClients();
    private final SourceContext context;

    private KuduSource(SourceContext context) {
        this.context = context;
    }

    @Override
    public Loaded load(TableDescriptor record, Optional<PointInTime> point) {
        if (point.isPresent()) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED, "cannot read an earlier state of " + record.name() + ", a Kudu table");
        }
        try (KuduClients.Lease lease = clients.lease()) {
            return Loaded.unpartitioned(TableLoader.load(record, new TableLocator(context, lease).of(record)));
        }
    }

    @Override
    public List<PartitionDescriptor> plan(
            TableDescriptor table, List<List<Optional<String>>> partitions, List<Condition> conditions) {
        TableDetail detail = TableDetail.decode(table.source().orElseThrow().getDetail());
        try (KuduClients.Lease lease = clients.lease()) {
            StoredTable stored = new StoredTable(detail.cluster(), lease.of(detail.cluster()), detail.name());
            return new ScanPlanner(stored, table, detail.tablets()).plan(conditions);
        }
    }

    @Override
    public void execute(DdlRequest request, Optional<TableDescriptor> record) {
        try (KuduClients.Lease lease = clients.lease()) {
            TableLocator locator = new TableLocator(context, lease);
            if (record.isEmpty()) {
                new TableCreation(context.records(), locator, request).run();
            } else {
                new TableAlteration(context.records(), locator, record.get(), request).run();
            }
        }
    }

    @Override
    public Optional<TableReport> report(TableDescriptor record, ReportKind kind) {
        try (KuduClients.Lease lease = clients.lease()) {
            return Optional.of(Reports.of(new TableLocator(context, lease).of(record), record.name(), kind));
        }
    }

    @Override
    public void close() {
        clients.close();
    }
}

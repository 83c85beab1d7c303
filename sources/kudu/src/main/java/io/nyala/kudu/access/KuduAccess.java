package io.nyala.kudu.access;

import io.nyala.kudu.KuduClients;
import io.nyala.kudu.TableDetail;
import io.nyala.kudu.TabletScan;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.proto.SourceProto.SourceKind;
import io.nyala.storage.scan.Storage;
import io.nyala.storage.source.ChangeWriter;
import io.nyala.storage.source.SourceAccess;
import io.nyala.storage.source.StreamFormat;

/** Reads and changes Kudu tables on an executor. */
public final class KuduAccess implements SourceAccess {
    public static final class Provider implements SourceAccess.Provider {
        @Override
        public SourceKind kind() {
            return SourceKind.KUDU;
        }

        @Override
        public SourceAccess open(FileSystems fileSystems, Storage storage) {
            return new KuduAccess();
        }
    }

    // Each scan has its client forget the table's tablets, which a writer would have to look up again.
    private final KuduClients readers = new KuduClients();
    private final KuduClients writers = new KuduClients();

    @Override
    public Reader reader(Reading scan) {
        TableDetail table = TableDetail.decode(scan.detail());
        TabletOpener opener =
                new TabletOpener(readers, table.cluster(), scan.spec().dataColumns());
        return (_, detail) -> new StreamFormat(
                "Kudu",
                scan.table(),
                scan.spec().dataColumns(),
                request -> opener.open(TabletScan.decode(detail), request));
    }

    @Override
    public ChangeWriter writer(ChangeWriter.Task task) {
        TableDetail table = TableDetail.decode(task.detail());
        return new KuduWriter(writers.of(table.cluster()), table, task);
    }
}

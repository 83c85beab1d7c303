package io.nyala.kudu.access;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import io.nyala.kudu.ClientInternals;
import io.nyala.kudu.KuduCluster;
import io.nyala.storage.source.RowStream;
import java.util.Arrays;
import java.util.List;
import org.apache.kudu.client.AsyncKuduScanner.RowDataFormat;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduScanner;
import org.apache.kudu.client.RowResultIterator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rows of a tablet, a batch for each answer of its server. */
final class TabletStream implements RowStream {
    private static final Logger LOG = LoggerFactory.getLogger(TabletStream.class);

    /** A server drops a scanner after a minute without a call, and a client may take longer to fetch. */
    private static final int KEEP_ALIVE_MS = 15_000;

    private final KuduCluster cluster;
    private final KuduScanner scanner;
    private final List<ColumnDecoder> decoders;
    private boolean isKeptAlive;

    TabletStream(KuduCluster cluster, KuduScanner scanner, List<ColumnDecoder> decoders) {
        this.cluster = cluster;
        this.scanner = scanner;
        this.decoders = decoders;
        if (!decoders.isEmpty()) {
            scanner.setRowDataFormat(RowDataFormat.COLUMNAR);
        }
    }

    @Override
    public @Nullable Batch next() {
        while (scanner.hasMoreRows()) {
            RowResultIterator rows = cluster.call("scan the tablet", this::fetch);
            if (rows.getNumRows() > 0) {
                Vector[] columns = new Vector[decoders.size()];
                Arrays.setAll(columns, i -> decoders.get(i).decode(ClientInternals.column(rows, i), rows.getNumRows()));
                return new Batch(columns, rows.getNumRows());
            }
        }
        return null;
    }

    private RowResultIterator fetch() throws KuduException {
        RowResultIterator rows = scanner.nextRows();
        // Asking also stops the timer of a scanner that has ended.
        if (scanner.hasMoreRows() && !isKeptAlive) {
            isKeptAlive = scanner.startKeepAlivePeriodically(KEEP_ALIVE_MS);
        }
        return rows;
    }

    @Override
    public void close() {
        try {
            scanner.close();
        } catch (KuduException | RuntimeException e) {
            LOG.debug("Cannot close a scanner, which its server will drop by itself", e);
        }
    }
}

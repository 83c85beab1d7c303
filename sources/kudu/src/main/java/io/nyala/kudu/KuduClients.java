package io.nyala.kudu;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client for each cluster, which keeps its connections between statements. Any thread may call it. */
public final class KuduClients implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KuduClients.class);

    private final Map<KuduCluster, KuduClient> clients = new ConcurrentHashMap<>();

    /** Does not block: a client connects when it is first asked something. */
    public KuduClient of(KuduCluster cluster) {
        return clients.computeIfAbsent(cluster, KuduCluster::connect);
    }

    @Override
    public void close() {
        clients.forEach((cluster, client) -> {
            try {
                client.close();
            } catch (KuduException e) {
                LOG.warn("Cannot close the client of the Kudu at {}", cluster.masters(), e);
            }
        });
        clients.clear();
    }
}

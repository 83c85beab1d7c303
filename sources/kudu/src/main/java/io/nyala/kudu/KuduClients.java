package io.nyala.kudu;

import java.util.HashMap;
import java.util.Map;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A client for each cluster, which keeps its connections between statements. Any thread may call it. */
public final class KuduClients implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(KuduClients.class);

    private static final class Shared {
        final KuduClient client;
        long users;

        Shared(KuduCluster cluster) {
            client = cluster.connect();
        }
    }

    /**
     * One thread's use of clusters whose addresses may be mistyped. A client that no master has ever answered is closed,
     * with its threads, when its last lease ends.
     */
    public final class Lease implements AutoCloseable {
        private final Map<KuduCluster, KuduClient> held = new HashMap<>();

        public KuduClient of(KuduCluster cluster) {
            return held.computeIfAbsent(cluster, KuduClients.this::of);
        }

        @Override
        public void close() {
            held.forEach((cluster, client) -> {
                if (release(cluster)) {
                    closeQuietly(cluster, client);
                }
            });
            held.clear();
        }
    }

    private final Map<KuduCluster, Shared> clients = new HashMap<>();

    public Lease lease() {
        return new Lease();
    }

    /** For a cluster that is known to exist, as its client is kept. Does not block: it connects when first asked. */
    public synchronized KuduClient of(KuduCluster cluster) {
        Shared shared = clients.computeIfAbsent(cluster, Shared::new);
        shared.users++;
        return shared.client;
    }

    /** Returns whether the client is to be closed. */
    private synchronized boolean release(KuduCluster cluster) {
        Shared shared = clients.get(cluster);
        if (shared == null || --shared.users > 0 || ClientInternals.hasConnected(shared.client)) {
            return false;
        }
        clients.remove(cluster);
        return true;
    }

    @Override
    public synchronized void close() {
        clients.forEach((cluster, shared) -> closeQuietly(cluster, shared.client));
        clients.clear();
    }

    private static void closeQuietly(KuduCluster cluster, KuduClient client) {
        try {
            client.close();
        } catch (KuduException e) {
            LOG.warn("Cannot close the client of the Kudu at {}", cluster.masters(), e);
        }
    }
}

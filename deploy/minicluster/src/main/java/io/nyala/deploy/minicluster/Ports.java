package io.nyala.deploy.minicluster;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** A cluster's ports: Impala's usual ones, all moved up by the same offset. */
public record Ports(int offset) {
    public static final Ports DEFAULT = new Ports(0);

    private static final int MAX_OFFSET = 5700;
    /** Keeps every port below 32768, from where Linux hands ports to outgoing connections. */
    private static final int MAX_RANDOM_OFFSET = 4700;
    /** Clear of the default ports, and of the small offsets that people choose. */
    private static final int LEAST_RANDOM_OFFSET = 1100;

    private static final int ATTEMPTS = 100;
    private static final int FIRST_OUTGOING_PORT = 32_768;
    private static final int DETOUR = 10_000;

    public Ports {
        if (offset < 0 || offset > MAX_OFFSET) {
            throw new IllegalArgumentException("the port offset must be from 0 to " + MAX_OFFSET + ", not " + offset);
        }
    }

    /** Ports at a random offset, none of which is in use now. */
    public static Ports free() throws MiniclusterException {
        for (int i = 0; i < ATTEMPTS; i++) {
            Ports ports = new Ports(ThreadLocalRandom.current().nextInt(LEAST_RANDOM_OFFSET, MAX_RANDOM_OFFSET));
            if (ports.areFree()) {
                return ports;
            }
        }
        throw new MiniclusterException("found no free ports on 127.0.0.1");
    }

    int metastore() {
        return 9083 + offset;
    }

    int nameNode() {
        return 20500 + offset;
    }

    int statestore() {
        return 24000 + offset;
    }

    int statestoreWeb() {
        return 25010 + offset;
    }

    int catalog() {
        return 26000 + offset;
    }

    int catalogWeb() {
        return 25020 + offset;
    }

    int hs2(int impalad) {
        return 21050 + offset + impalad;
    }

    /** The greatest offsets would take these among the ports of outgoing connections, so there they lie lower. */
    int hs2Http(int impalad) {
        int first = 28000 + offset;
        return (first + ClusterOptions.MAX_IMPALADS > FIRST_OUTGOING_PORT ? first - DETOUR : first) + impalad;
    }

    int flightSql(int impalad) {
        return 21060 + offset + impalad;
    }

    int catalogMetastore() {
        return 5899 + offset;
    }

    int krpc(int impalad) {
        return 27000 + offset + impalad;
    }

    int impaladWeb(int impalad) {
        return 25000 + offset + impalad;
    }

    boolean areFree() {
        IntStream ofImpalads = IntStream.range(0, ClusterOptions.MAX_IMPALADS)
                .flatMap(i -> IntStream.of(hs2(i), hs2Http(i), flightSql(i), krpc(i), impaladWeb(i)));
        IntStream ofOthers = IntStream.of(
                metastore(), nameNode(), statestore(), statestoreWeb(), catalog(), catalogWeb(), catalogMetastore());
        return IntStream.concat(ofImpalads, ofOthers).allMatch(Ports::isFree);
    }

    private static boolean isFree(int port) {
        try {
            tryListening(Topology.LOOPBACK, port);
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    static void tryListening(String host, int port) throws IOException {
        try (ServerSocket socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(host, port));
        }
    }
}

package io.nyala.daemon.rpc;

import java.util.Comparator;

/** Where a daemon serves RPCs. */
public record Address(String host, int port) implements Comparable<Address> {
    private static final Comparator<Address> ORDER =
            Comparator.comparing(Address::host).thenComparingInt(Address::port);

    @Override
    public int compareTo(Address other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}

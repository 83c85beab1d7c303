package io.nyala.server.membership;

import io.nyala.daemon.StartupException;
import io.nyala.daemon.rpc.Address;
import io.nyala.proto.ExecutorProto.Backend;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.UUID;

/** Makes and names the descriptions of impalads. */
public final class Backends {
    private Backends() {}

    /** Describes this process, under a new incarnation. */
    public static Backend describe(Address address, boolean isCoordinator, boolean isExecutor) {
        return Backend.newBuilder()
                .setHost(address.host())
                .setPort(address.port())
                .setIpAddress(resolve(address.host()).getHostAddress())
                .setIncarnation(UUID.randomUUID().toString())
                .setIsCoordinator(isCoordinator)
                .setIsExecutor(isExecutor)
                .build();
    }

    /** The IP address of this process's {@code --hostname}. */
    public static InetAddress resolve(String hostname) {
        InetAddress address = new InetSocketAddress(hostname, 0).getAddress();
        if (address == null || address.isAnyLocalAddress() || hostname.isEmpty()) {
            throw new StartupException(
                    "--hostname must be an address at which other daemons reach this one, but is '" + hostname + "'");
        }
        return address;
    }

    public static Address address(Backend backend) {
        return new Address(backend.getHost(), backend.getPort());
    }

    /** As in {@code host:27000}. */
    public static String name(Backend backend) {
        return address(backend).toString();
    }
}

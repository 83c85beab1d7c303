package io.nyala.server.membership;

import io.nyala.daemon.StartupException;
import io.nyala.daemon.rpc.Address;
import io.nyala.proto.ExecutorProto.Backend;
import java.net.InetSocketAddress;
import java.util.UUID;

/** Makes and names the descriptions of impalads. */
public final class Backends {
    private Backends() {}

    /** Describes this process, under a new incarnation. */
    public static Backend describe(Address address, boolean isCoordinator, boolean isExecutor) {
        InetSocketAddress resolved = new InetSocketAddress(address.host(), address.port());
        if (resolved.isUnresolved() || resolved.getAddress().isAnyLocalAddress()) {
            throw new StartupException(
                    "--hostname must be an address at which other daemons reach this one, but is " + address.host());
        }
        return Backend.newBuilder()
                .setHost(address.host())
                .setPort(address.port())
                .setIpAddress(resolved.getAddress().getHostAddress())
                .setIncarnation(UUID.randomUUID().toString())
                .setIsCoordinator(isCoordinator)
                .setIsExecutor(isExecutor)
                .build();
    }

    public static Address address(Backend backend) {
        return new Address(backend.getHost(), backend.getPort());
    }

    /** As in {@code host:27000}. */
    public static String name(Backend backend) {
        return address(backend).toString();
    }
}

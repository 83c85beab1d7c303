package io.nyala.daemon.net;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;

/**
 * How many connections one port keeps. Newcomers, who have yet to log in or to make a request, have room of their own,
 * so that no number of them displaces a client.
 */
public record Capacity(int newcomers, int clients) {
    private static final int MAX_NEWCOMERS = 1024;

    // A port's share of the heap and of the open files, as the divisors that give a number of connections.
    private static final long HEAP_FOR_EACH_NEWCOMER = 1 << 20;
    private static final long HEAP_FOR_EACH_CLIENT = 256 << 10;
    private static final long FILES_FOR_EACH_NEWCOMER = 16;
    private static final long FILES_FOR_EACH_CLIENT = 4;

    /** Room for {@code maxClients}, or for as many as this process can afford. */
    public static Capacity of(int maxClients) {
        long heap = Runtime.getRuntime().maxMemory();
        long files = ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        && unix.getMaxFileDescriptorCount() > 0
                ? unix.getMaxFileDescriptorCount()
                : Long.MAX_VALUE;
        return new Capacity(
                Math.clamp(Math.min(heap / HEAP_FOR_EACH_NEWCOMER, files / FILES_FOR_EACH_NEWCOMER), 1, MAX_NEWCOMERS),
                Math.clamp(Math.min(heap / HEAP_FOR_EACH_CLIENT, files / FILES_FOR_EACH_CLIENT), 1, maxClients));
    }
}

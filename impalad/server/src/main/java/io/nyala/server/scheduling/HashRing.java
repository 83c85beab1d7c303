package io.nyala.server.scheduling;

import java.util.Arrays;
import java.util.List;

/** Consistent hashing: when a host comes or goes, only the keys next to its points on the ring move. */
final class HashRing {
    private static final int POINTS_PER_HOST = 64;

    private final int hostCount;
    /** Sorted. The high half of each is a place on the ring, and the low half the host that owns it. */
    private final long[] points;

    HashRing(List<String> hosts) {
        hostCount = hosts.size();
        points = new long[hostCount * POINTS_PER_HOST];
        for (int i = 0; i < points.length; i++) {
            int host = i / POINTS_PER_HOST;
            points[i] = place(hosts.get(host), i % POINTS_PER_HOST) | host;
        }
        Arrays.sort(points);
    }

    /** The first {@code count} distinct hosts that follow the place of a file's offset, or all if there are fewer. */
    int[] candidates(String path, long offset, int count) {
        int[] hosts = new int[Math.min(count, hostCount)];
        int search = Arrays.binarySearch(points, place(path, offset));
        int found = 0;
        for (int i = search < 0 ? -search - 1 : search; found < hosts.length; i++) {
            hosts[found] = (int) points[i % points.length];
            if (!repeatsEarlier(hosts, found)) {
                found++;
            }
        }
        return hosts;
    }

    private static boolean repeatsEarlier(int[] hosts, int index) {
        for (int i = 0; i < index; i++) {
            if (hosts[i] == hosts[index]) {
                return true;
            }
        }
        return false;
    }

    /** The same in every process, since the language fixes {@link String#hashCode}. */
    private static long place(String name, long number) {
        return mix(mix(name.hashCode()) + number) << Integer.SIZE;
    }

    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}

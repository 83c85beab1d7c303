package io.nyala.server.scheduling;

import java.util.Arrays;
import java.util.List;

/** Consistent hashing: when a host comes or goes, only the keys next to its points on the ring move. */
final class HashRing {
    /** The shares of the hosts then differ by about 4%. */
    private static final int POINTS_PER_HOST = 512;

    /** Sorted. The high half of each is a place on the ring, and the low half the host that owns it. */
    private final long[] points;

    HashRing(List<String> hosts) {
        points = new long[hosts.size() * POINTS_PER_HOST];
        for (int i = 0; i < points.length; i++) {
            int host = i / POINTS_PER_HOST;
            points[i] = place(hosts.get(host), i % POINTS_PER_HOST) | host;
        }
        Arrays.sort(points);
    }

    /** The first point that follows the place of a file's offset. */
    int pointOf(String path, long offset) {
        int search = Arrays.binarySearch(points, place(path, offset));
        return search < 0 ? -search - 1 : search;
    }

    /** The numbers of points go round and round. */
    int hostAt(int point) {
        return (int) points[point % points.length];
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

package io.nyala.emulator;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.zip.CRC32C;

/** The objects of a bucket without versioning, in memory. */
public final class GcsBucket {
    private static final int MAX_PAGE = 1000;

    /**
     * @param listedSize the length of its bytes, unless a test wants a listing that lies
     * @param encoding its Content-Encoding, or empty
     */
    public record Blob(
            String name,
            byte[] bytes,
            long listedSize,
            String encoding,
            String crc32c,
            long generation,
            Instant updated) {}

    record Page(List<Blob> items, List<String> prefixes, Optional<String> next) {}

    private final ConcurrentNavigableMap<String, Blob> objects = new ConcurrentSkipListMap<>();
    private long lastGeneration = 1_700_000_000_000_000L;

    public synchronized Blob put(String name, byte[] bytes, long listedSize, String encoding) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        String crc32c = Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(Integer.BYTES)
                        .putInt((int) checksum.getValue())
                        .array());
        Blob blob = new Blob(
                name,
                bytes,
                listedSize,
                encoding,
                crc32c,
                ++lastGeneration,
                Instant.ofEpochMilli(System.currentTimeMillis()));
        objects.put(name, blob);
        return blob;
    }

    /** @param ifGeneration 0 if the object must not exist */
    synchronized Blob put(String name, byte[] bytes, OptionalLong ifGeneration) {
        check(name, ifGeneration);
        return put(name, bytes, bytes.length, "");
    }

    Blob get(String name, OptionalLong generation) {
        Blob blob = objects.get(name);
        if (blob == null || generation.orElse(blob.generation()) != blob.generation()) {
            throw new GcsRefusal(404, "notFound", "No such object: " + name);
        }
        return blob;
    }

    synchronized void delete(String name, OptionalLong ifGeneration) {
        get(name, OptionalLong.empty());
        check(name, ifGeneration);
        objects.remove(name);
    }

    synchronized Blob move(String from, String to, OptionalLong ifGeneration) {
        Blob moved = put(to, get(from, OptionalLong.empty()).bytes(), ifGeneration);
        objects.remove(from);
        return moved;
    }

    void check(String name, OptionalLong ifGeneration) {
        Blob blob = objects.get(name);
        if (ifGeneration.isPresent() && ifGeneration.getAsLong() != (blob == null ? 0 : blob.generation())) {
            throw new GcsRefusal(
                    412, "conditionNotMet", "At least one of the pre-conditions you specified did not hold.");
        }
    }

    /**
     * @param from the first name that the page may have
     * @param listsMarkers whether an object that ends in the only delimiter after the prefix is an item too
     */
    Page list(String prefix, String delimiter, String from, long maxResults, boolean listsMarkers) {
        List<Blob> items = new ArrayList<>();
        List<String> prefixes = new ArrayList<>();
        Map.Entry<String, Blob> next = objects.ceilingEntry(from.compareTo(prefix) > 0 ? from : prefix);
        for (int count = 0; next != null && next.getKey().startsWith(prefix); count++) {
            String name = next.getKey();
            if (count == Math.min(maxResults, MAX_PAGE)) {
                return new Page(items, prefixes, Optional.of(name));
            }
            int cut = delimiter.isEmpty() ? -1 : name.indexOf(delimiter, prefix.length());
            String group = cut < 0 ? name : name.substring(0, cut + delimiter.length());
            if (cut < 0 || (listsMarkers && group.equals(name))) {
                items.add(next.getValue());
            }
            if (cut >= 0) {
                prefixes.add(group);
            }
            next = objects.higherEntry(cut < 0 ? name : group + Character.MAX_VALUE);
        }
        return new Page(items, prefixes, Optional.empty());
    }
}

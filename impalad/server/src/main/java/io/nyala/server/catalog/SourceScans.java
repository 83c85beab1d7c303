package io.nyala.server.catalog;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionKey;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.table.TableName;
import io.nyala.metadata.wire.PartitionCodec;
import io.nyala.metadata.wire.TableCodec;
import io.nyala.proto.CatalogProto.PlanScanRequest;
import io.nyala.proto.SourceProto.Condition;
import java.time.Duration;
import java.util.List;

/** The scans that sources have planned. That of a named snapshot is kept, so a repeated query calls nobody. */
final class SourceScans {
    /** The blocks of a file may move. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private static final int BYTES_PER_PIECE = 300;
    private static final int BYTES_PER_FILE = 400;
    private static final int BYTES_PER_KEY = 130;

    private record Key(
            TableName table,
            long version,
            String snapshot,
            List<PartitionKey> partitions,
            List<Condition> conditions) {}

    private final CatalogClient client;
    private final Cache<Key, List<PartitionDescriptor>> planned;

    SourceScans(CatalogClient client, long maxBytes) {
        this.client = client;
        planned = Caffeine.newBuilder()
                .maximumWeight(maxBytes)
                .weigher(SourceScans::bytes)
                .expireAfterWrite(LIFETIME)
                .executor(Runnable::run)
                .build();
    }

    List<PartitionDescriptor> plan(TableDescriptor table, List<PartitionKey> keys, List<Condition> conditions) {
        Key key = new Key(
                table.name(), table.version(), table.source().orElseThrow().getSnapshot(), keys, conditions);
        List<PartitionDescriptor> pieces = planned.getIfPresent(key);
        if (pieces == null) {
            pieces = client.planScan(PlanScanRequest.newBuilder()
                    .setTable(TableCodec.encode(table))
                    .addAllPartitions(keys.stream().map(PartitionCodec::encode).toList())
                    .addAllConditions(conditions)
                    .build());
            // An earlier state has no catalog version, and its files may be cleaned away with no sign.
            if (!key.snapshot().isEmpty() && table.version() != 0) {
                planned.put(key, pieces);
            }
        }
        return pieces;
    }

    private static int bytes(Key key, List<PartitionDescriptor> pieces) {
        long bytes = BYTES_PER_PIECE
                + (long) key.partitions().size() * BYTES_PER_KEY
                + key.conditions().stream()
                        .mapToLong(condition -> 10L * condition.getSerializedSize())
                        .sum()
                + pieces.stream()
                        .mapToLong(piece -> BYTES_PER_PIECE
                                + piece.detail().size()
                                + (long) piece.files().size() * BYTES_PER_FILE)
                        .sum();
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }
}

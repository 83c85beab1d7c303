package io.nyala.metadata.wire;

import com.github.benmanes.caffeine.cache.Interner;
import io.nyala.metadata.table.FileFormat;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.PartitionKey;
import io.nyala.proto.CatalogProto;
import io.nyala.proto.CatalogProto.PartitionMetadata;
import java.util.List;
import java.util.Map;

/** Partitions without their files, and their keys, as protobuf messages. */
public final class PartitionCodec {
    /** Most partitions of a table have the same ones. */
    private static final Interner<Map<String, String>> SERDE_PROPERTIES = Interner.newWeakInterner();

    private PartitionCodec() {}

    static PartitionMetadata encode(PartitionDescriptor partition) {
        PartitionMetadata.Builder message = PartitionMetadata.newBuilder()
                .setLocation(partition.location())
                .setFormat(partition.format().name())
                .setCacheReplication(partition.cacheReplication())
                .setDetail(partition.detail())
                .addAllValues(TableCodec.encodeValues(partition.values()))
                .putAllSerdeProperties(partition.serdeProperties());
        partition.rowCount().ifPresent(message::setRowCount);
        return message.build();
    }

    static PartitionDescriptor decode(PartitionMetadata message) {
        return compact(new PartitionDescriptor(
                TableCodec.decodeValues(message.getValuesList()),
                message.getLocation(),
                FileFormat.valueOf(message.getFormat()),
                List.of(),
                TableCodec.optional(message.hasRowCount(), message.getRowCount()),
                message.getSerdePropertiesMap(),
                message.getCacheReplication(),
                message.getDetail()));
    }

    /** Without its files, and sharing what it can with other partitions. */
    public static PartitionDescriptor compact(PartitionDescriptor partition) {
        return new PartitionDescriptor(
                partition.values(),
                partition.location(),
                partition.format(),
                List.of(),
                partition.rowCount(),
                SERDE_PROPERTIES.intern(partition.serdeProperties()),
                partition.cacheReplication(),
                partition.detail());
    }

    public static CatalogProto.PartitionKey encode(PartitionKey key) {
        return CatalogProto.PartitionKey.newBuilder()
                .addAllValues(TableCodec.encodeValues(key.values()))
                .setVersion(key.version())
                .build();
    }

    public static PartitionKey decode(CatalogProto.PartitionKey message) {
        return new PartitionKey(TableCodec.decodeValues(message.getValuesList()), message.getVersion());
    }
}

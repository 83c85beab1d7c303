package io.nyala.iceberg;

import com.google.protobuf.ByteString;
import java.util.Map;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.jspecify.annotations.Nullable;

/**
 * One state of a table, as its statements need it.
 *
 * @param snapshotId null before the first write
 * @param past whether it was asked for by time or version, and so has the columns of its snapshot
 * @param properties those that bear on reading and writing files
 */
public record TableDetail(
        String uuid,
        MetadataFile metadata,
        @Nullable Long snapshotId,
        boolean past,
        String schemaJson,
        String specJson,
        String location,
        Map<String, String> properties) {

    /** @param stamp tells it from an earlier file of the same name, where a catalog reuses names */
    public record MetadataFile(String location, String stamp) {}

    public static TableDetail of(ByteString detail) {
        return Details.decode(detail, TableDetail.class);
    }

    public Schema schema() {
        return SchemaParser.fromJson(schemaJson);
    }

    public PartitionSpec spec() {
        return PartitionSpecParser.fromJson(schema(), specJson);
    }
}

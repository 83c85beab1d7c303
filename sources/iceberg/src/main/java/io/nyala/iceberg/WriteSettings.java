package io.nyala.iceberg;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.proto.PlanProto.Compression;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/**
 * How a table's properties want files written.
 *
 * @param fileBytes the length at which a file is full
 * @param rowGroupBytes the memory at which a row group or stripe ends
 */
public record WriteSettings(FileFormat format, Compression compression, long fileBytes, long rowGroupBytes) {
    private static final int MAX_GZIP_LEVEL = 9;
    private static final int MAX_ZSTD_LEVEL = 22;

    /** Fails if a property has a value that Nyala cannot honour. */
    public static WriteSettings ofData(Map<String, String> properties) {
        String name = properties
                .getOrDefault(TableProperties.DEFAULT_FILE_FORMAT, "parquet")
                .toLowerCase(Locale.ROOT);
        if (!List.of("parquet", "orc", "avro").contains(name)) {
            throw refused(TableProperties.DEFAULT_FILE_FORMAT, name, "parquet, orc or avro");
        }
        FileFormat format = FileFormat.fromString(name);
        return new WriteSettings(
                format,
                compression(properties, format, "write." + name),
                positive(
                        properties,
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT),
                format == FileFormat.ORC
                        ? positive(
                                properties,
                                TableProperties.ORC_STRIPE_SIZE_BYTES,
                                TableProperties.ORC_STRIPE_SIZE_BYTES_DEFAULT)
                        : positive(
                                properties,
                                TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES,
                                TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES_DEFAULT));
    }

    /** A property under {@code write.delete} takes the place of the one under {@code write}. */
    public static WriteSettings ofDeletes(Map<String, String> properties) {
        Map<String, String> own = new HashMap<>(properties);
        PropertyUtil.propertiesWithPrefix(properties, "write.delete.")
                .forEach((key, value) -> own.put("write." + key, value));
        return ofData(own);
    }

    private static Compression compression(Map<String, String> properties, FileFormat format, String prefix) {
        String key = prefix + ".compression-codec";
        String name = properties.getOrDefault(key, "snappy");
        Compression.Codec codec = switch (name.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> Compression.Codec.NONE;
            case "snappy" -> Compression.Codec.SNAPPY;
            case "gzip", "zlib" -> Compression.Codec.GZIP;
            case "zstd" -> Compression.Codec.ZSTD;
            case "lz4", "lz4_raw" -> format == FileFormat.AVRO ? null : Compression.Codec.LZ4;
            default -> null;
        };
        if (codec == null) {
            throw refused(key, name, "uncompressed, snappy, gzip, zstd or, except for Avro, lz4");
        }
        int highest =
                codec == Compression.Codec.ZSTD ? MAX_ZSTD_LEVEL : codec == Compression.Codec.GZIP ? MAX_GZIP_LEVEL : 0;
        String levelKey = prefix + ".compression-level";
        long level = highest == 0 ? 0 : positive(properties, levelKey, 0);
        if (level > highest) {
            throw refused(levelKey, Long.toString(level), "from 1 to " + highest + " for " + name);
        }
        return Compression.newBuilder().setCodec(codec).setLevel((int) level).build();
    }

    private static long positive(Map<String, String> properties, String key, long ifAbsent) {
        String value = properties.get(key);
        if (value != null && !value.matches("[1-9][0-9]{0,17}")) {
            throw refused(key, value, "a positive integer");
        }
        return value == null ? ifAbsent : Long.parseLong(value);
    }

    private static NyalaException refused(String key, String value, String wanted) {
        return new NyalaException(
                ErrorCode.INVALID_OPTION,
                "the table property '%s' is '%s', but must be %s".formatted(key, value, wanted));
    }
}

package io.nyala.catalogd.metastore.hive;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.FileFormat;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** The three classes by which Hive names a file format. */
record HiveFormat(FileFormat format, String input, String output, String serde) {
    private static final String IO = "org.apache.hadoop.hive.ql.io.";
    private static final String SERDE = "org.apache.hadoop.hive.serde2.";
    private static final String TEXT_INPUT = "org.apache.hadoop.mapred.TextInputFormat";
    private static final String TEXT_OUTPUT = IO + "HiveIgnoreKeyTextOutputFormat";
    private static final String LAZY_SERDE = SERDE + "lazy.LazySimpleSerDe";

    private static final List<HiveFormat> KNOWN = List.of(
            new HiveFormat(
                    FileFormat.PARQUET,
                    IO + "parquet.MapredParquetInputFormat",
                    IO + "parquet.MapredParquetOutputFormat",
                    IO + "parquet.serde.ParquetHiveSerDe"),
            new HiveFormat(
                    FileFormat.PARQUET,
                    "parquet.hive.DeprecatedParquetInputFormat",
                    "parquet.hive.DeprecatedParquetOutputFormat",
                    "parquet.hive.serde.ParquetHiveSerDe"),
            new HiveFormat(FileFormat.ORC, IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat", IO + "orc.OrcSerde"),
            new HiveFormat(FileFormat.TEXT, TEXT_INPUT, TEXT_OUTPUT, LAZY_SERDE),
            new HiveFormat(FileFormat.JSON, TEXT_INPUT, TEXT_OUTPUT, SERDE + "JsonSerDe"),
            new HiveFormat(
                    FileFormat.AVRO,
                    IO + "avro.AvroContainerInputFormat",
                    IO + "avro.AvroContainerOutputFormat",
                    SERDE + "avro.AvroSerDe"),
            new HiveFormat(
                    FileFormat.SEQUENCE_FILE,
                    "org.apache.hadoop.mapred.SequenceFileInputFormat",
                    IO + "HiveSequenceFileOutputFormat",
                    LAZY_SERDE),
            new HiveFormat(
                    FileFormat.RC_FILE,
                    IO + "RCFileInputFormat",
                    IO + "RCFileOutputFormat",
                    SERDE + "columnar.ColumnarSerDe"));

    static HiveFormat of(FileFormat format) {
        return KNOWN.stream()
                .filter(known -> known.format == format)
                .findFirst()
                .orElseThrow(() -> new NyalaException(ErrorCode.NOT_SUPPORTED, "Hive has no format " + format));
    }

    /** Empty if it names none. */
    static String serdeOf(StorageDescriptor storage) {
        String serde = storage.isSetSerdeInfo() ? storage.getSerdeInfo().getSerializationLib() : null;
        return serde == null ? "" : serde;
    }

    static FileFormat recognize(StorageDescriptor storage) {
        String serde = serdeOf(storage);
        if (serde.endsWith(".JsonSerDe")) {
            return FileFormat.JSON;
        }
        // Other SerDes give the same lines other meanings: quoted fields, patterns, longer delimiters.
        if (TEXT_INPUT.equals(storage.getInputFormat()) && !serde.isEmpty() && !serde.equals(LAZY_SERDE)) {
            return FileFormat.OTHER;
        }
        return KNOWN.stream()
                .filter(known -> known.input.equals(storage.getInputFormat()))
                .map(HiveFormat::format)
                .findFirst()
                .orElse(FileFormat.OTHER);
    }
}

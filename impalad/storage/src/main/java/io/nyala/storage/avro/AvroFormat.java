package io.nyala.storage.avro;

import io.nyala.metadata.avro.AvroSchemas;
import io.nyala.metadata.avro.AvroTypes;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.format.FileFooter;
import io.nyala.storage.format.FileFormat;
import io.nyala.storage.format.RowGroup;
import io.nyala.storage.io.ByteRange;
import io.nyala.storage.io.FileInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Avro container files. Avro has its own rules for matching fields, so a footer lists the table's columns.
 *
 * @param tableSchema adds aliases and defaults to the columns
 * @param pieceLength the bytes that one thread reads at a time
 */
public record AvroFormat(List<Field> columns, Optional<String> tableSchema, int pieceLength) implements FileFormat {
    /** A little under a power of two, so that a piece fills one pooled buffer. */
    private static final int PIECE_LENGTH = (4 << 20) - 1024;

    private static final int HEAP_BYTES_PER_PIECE = 100;

    public AvroFormat(List<Field> columns, Optional<String> tableSchema) {
        this(columns, tableSchema, PIECE_LENGTH);
    }

    /** The columns that a file has by its own schema. */
    public static List<FileColumn> columnsOf(FileInput input) {
        AvroHeader header = AvroHeader.read(input);
        Schema written = header.parseSchema();
        try {
            return resolve(AvroTypes.columnsOf(written), null, written, header)
                    .column()
                    .parts();
        } catch (IllegalArgumentException e) {
            throw AvroHeader.badSchema(e);
        }
    }

    @Override
    public String name() {
        return "Avro";
    }

    @Override
    public FileFooter readFooter(FileInput input) {
        AvroHeader header = AvroHeader.read(input);
        return footer(header, header.parseSchema(), input.file().length());
    }

    FileFooter footer(AvroHeader header, Schema written, long fileLength) {
        Reading rows = resolve(columns, tableSchema.map(AvroFormat::parse).orElse(null), written, header);
        List<RowGroup> pieces = new ArrayList<>();
        for (long start = header.length(); start < fileLength; start += pieceLength) {
            pieces.add(new AvroPiece(
                    header, rows, new ByteRange(start, Math.min(pieceLength, fileLength - start)), RowGroup.UNCOUNTED));
        }
        return new FileFooter(
                rows.column().parts(), pieces, header.retainedBytes() + (long) HEAP_BYTES_PER_PIECE * pieces.size());
    }

    private static Reading resolve(List<Field> columns, @Nullable Schema declared, Schema written, AvroHeader header) {
        return new Resolver(new Scalars(AvroTimes.of(header.metadata())))
                .resolve(new Field("", SqlType.struct(columns)), declared, written);
    }

    private static Schema parse(String tableSchema) {
        try {
            return AvroSchemas.parseRecord(tableSchema);
        } catch (IllegalArgumentException e) {
            throw new NyalaException(
                    ErrorCode.INVALID_METADATA, "the table's Avro schema cannot be used: " + e.getMessage(), e);
        }
    }
}

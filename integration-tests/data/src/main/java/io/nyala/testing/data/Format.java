package io.nyala.testing.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** A file format, written with zstd and otherwise with its library's defaults. */
public enum Format {
    ORC,
    PARQUET;

    /** Creates the file, and its directory if need be. */
    public RowWriter create(Path file, Schema schema) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        return switch (this) {
            case ORC -> new OrcRowWriter(file, schema);
            case PARQUET -> new ParquetRowWriter(file, schema);
        };
    }

    /** Writes a whole file; {@link RowWriter#write} says what the rows may hold. */
    public void write(Path file, Schema schema, Iterable<Object[]> rows) throws IOException {
        try (RowWriter writer = create(file, schema)) {
            for (Object[] row : rows) {
                writer.write(row);
            }
        }
    }

    public String extension() {
        return name().toLowerCase(Locale.ROOT);
    }
}

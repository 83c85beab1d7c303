package io.nyala.metadata.table;

/** How the files of a table or partition are laid out. */
public enum FileFormat {
    PARQUET,
    ORC,
    TEXT,
    AVRO,
    SEQUENCE_FILE,
    RC_FILE,
    JSON,
    /** An input format that Nyala does not know, or none at all, as with a view. */
    OTHER;

    public boolean isReadable() {
        return this == PARQUET || this == ORC || this == TEXT;
    }
}

package io.nyala.metadata.type;

/** A SQL type without its parameters. {@code NULL} is the type of the bare literal. */
public enum TypeKind {
    NULL,
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    STRING,
    VARCHAR,
    CHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT
}

package io.nyala.storage.scan;

/** How a table's columns find theirs in a file. Names ignore case, and a column that finds none is NULL. */
public enum ColumnMatching {
    /** By name, or else the file's column at the same position, unless another column of the table names that one. */
    NAME_THEN_POSITION,
    NAME,
    POSITION
}

package io.nyala.storage.write.parquet;

import io.nyala.metadata.type.SqlType;
import java.util.List;

/**
 * A column of the file: a scalar at some depth of one of the table's.
 *
 * @param column the position of that column in the table
 */
record Leaf(int column, List<String> path, SqlType type, PhysicalType physical, int maxRepetition, int maxDefinition) {}

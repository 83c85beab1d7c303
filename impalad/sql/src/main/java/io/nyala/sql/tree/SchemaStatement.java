package io.nyala.sql.tree;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A statement that changes a database, or that tells how a database or a table is defined. */
public sealed interface SchemaStatement extends Statement {
    record AlterDatabase(Identifier name, DatabaseChange change) implements SchemaStatement {}

    record DescribeDatabase(Identifier name, boolean extended) implements SchemaStatement {}

    /** DESCRIBE FORMATTED, or EXTENDED. */
    record DescribeFormatted(TableName name) implements SchemaStatement {}

    /** Of a table or a view, whichever of the two words the statement has. */
    record ShowCreate(TableName name) implements SchemaStatement {}

    /** The bounds are times, and included. */
    record DescribeHistory(TableName name, Optional<Expression> first, Optional<Expression> last)
            implements SchemaStatement {}

    record ShowRangePartitions(TableName name) implements SchemaStatement {}

    sealed interface DatabaseChange
            permits Alteration.SetOwner, SetComment, SetLocation, SetProperties, UnsetProperties {}

    /** An empty comment is none. */
    record SetComment(String comment) implements DatabaseChange {}

    record SetLocation(boolean managed, String location) implements DatabaseChange {}

    record SetProperties(Map<String, String> properties) implements DatabaseChange {}

    record UnsetProperties(boolean ifExists, List<String> keys) implements DatabaseChange {}
}

package io.nyala.sql.tree;

import io.nyala.metadata.function.Signature;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Optional;

/** A statement about functions. A function's name has the form of a table's. */
public sealed interface FunctionStatement extends Statement {
    record Create(TableName name, boolean ifNotExists, Optional<Signature> signature, String location, String symbol)
            implements FunctionStatement {}

    record Drop(TableName name, boolean ifExists, Optional<List<SqlType>> arguments) implements FunctionStatement {}

    record Refresh(Identifier database) implements FunctionStatement {}

    record Show(Kind kind, Optional<Identifier> database, Optional<String> pattern) implements FunctionStatement {}

    record ShowCreate(TableName name) implements FunctionStatement {}

    enum Kind {
        SCALAR,
        AGGREGATE,
        ANALYTIC
    }
}

package io.nyala.sql.tree;

import java.util.List;
import java.util.Optional;

/** A FOREIGN KEY or, without a parent, a PRIMARY KEY. */
public record TableKey(List<Identifier> columns, Optional<Parent> parent, boolean rely, boolean unique) {
    public record Parent(TableName table, List<Identifier> columns) {}
}

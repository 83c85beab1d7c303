package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;

/** A name, without its quotes and in lower case. */
public record Identifier(String name, Position position) {
    @Override
    public String toString() {
        return name;
    }
}

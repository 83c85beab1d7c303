package io.nyala.storage.text;

import io.nyala.metadata.table.TextLayout;

/**
 * The bytes that have a meaning. One that a layout lacks repeats {@code line}, so a search needs no special case as
 * long as it tests for {@code line} first.
 *
 * @param carriageReturn ends a line too, alone or before {@code line}
 */
record Delimiters(byte field, byte line, byte carriageReturn, byte escape) {
    static Delimiters of(TextLayout layout) {
        byte line = layout.lineDelimiter();
        byte escape = layout.escape().orElse(line);
        boolean returnsEndLines = line == '\n' && layout.fieldDelimiter() != '\r' && escape != '\r';
        return new Delimiters(layout.fieldDelimiter(), line, returnsEndLines ? (byte) '\r' : line, escape);
    }

    boolean hasEscape() {
        return escape != line;
    }
}

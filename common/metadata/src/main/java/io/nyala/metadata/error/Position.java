package io.nyala.metadata.error;

/** A place in a statement's text. Lines and columns count from 1, columns in code points. */
public record Position(int line, int column) {
    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}

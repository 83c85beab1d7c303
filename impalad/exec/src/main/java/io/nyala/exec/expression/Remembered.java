package io.nyala.exec.expression;

import static java.util.Objects.requireNonNull;

import io.nyala.columns.Batch;
import io.nyala.columns.Vector;
import org.jspecify.annotations.Nullable;

/** The first occurrence of a subexpression, which keeps its result for the later ones. */
final class Remembered implements Node {
    private final Node node;
    private boolean isRecalled;
    private @Nullable Vector result;

    Remembered(Node node) {
        this.node = node;
    }

    /** A node for a place that is evaluated after this one, and for no other rows. */
    Node recall() {
        isRecalled = true;
        return (_, _) -> requireNonNull(result);
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        result = node.evaluate(batch, rows);
        return result;
    }

    @Override
    public int select(Batch batch, Rows rows, int[] selected) {
        return isRecalled ? Node.super.select(batch, rows, selected) : node.select(batch, rows, selected);
    }
}

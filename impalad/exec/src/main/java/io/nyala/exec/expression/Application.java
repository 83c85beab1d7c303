package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.ConstantVector;
import io.nyala.columns.DictionaryVector;
import io.nyala.columns.FlatVector;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Applies an operation to its arguments, as few times as it can: once if all are constant, and once for each entry if
 * all are literals but one, which has a dictionary.
 */
final class Application implements Node {
    /** Bounds the memory that a node holds, and the cache misses of looking its results up. */
    private static final int MAX_DICTIONARY_SIZE = 1 << 16;

    private final Operation operation;
    private final Node[] operands;
    private final boolean deterministic;
    /** The only operand that is no literal, or -1. */
    private final int variable;

    private @Nullable FlatVector dictionary;
    private @Nullable FlatVector resultsByEntry;
    private long rowsUntilItPays;

    Application(Operation operation, Node[] operands, boolean deterministic) {
        this.operation = operation;
        this.operands = operands;
        this.deterministic = deterministic;
        int[] variables = IntStream.range(0, operands.length)
                .filter(i -> !(operands[i] instanceof Node.Constant))
                .toArray();
        this.variable = variables.length == 1 ? variables[0] : -1;
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        Vector[] arguments = arguments(batch, rows);
        Vector encoded = encodedResult(arguments, rows, batch.size());
        return encoded != null ? encoded : operation.apply(arguments, rows, batch.size());
    }

    @Override
    public int select(Batch batch, Rows rows, int[] selected) {
        Vector[] arguments = arguments(batch, rows);
        Vector encoded = encodedResult(arguments, rows, batch.size());
        return encoded != null
                ? rows.pickTrue(encoded, selected)
                : operation.select(arguments, rows, batch.size(), selected);
    }

    private Vector[] arguments(Batch batch, Rows rows) {
        Vector[] arguments = new Vector[operands.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = operands[i].evaluate(batch, rows);
        }
        return arguments;
    }

    private @Nullable Vector encodedResult(Vector[] arguments, Rows rows, int size) {
        if (!deterministic) {
            return null;
        }
        if (variable >= 0 && arguments[variable] instanceof DictionaryVector coded) {
            FlatVector results = resultsFor(coded.dictionary(), arguments, rows.count());
            return results == null ? null : new DictionaryVector(results, coded.ids(), size);
        }
        for (Vector argument : arguments) {
            if (!(argument instanceof ConstantVector)) {
                return null;
            }
        }
        return new ConstantVector(operation.apply(resized(arguments, 1), Rows.first(1), 1), size);
    }

    /** Waits until a dictionary has served as many rows as it has entries, which at worst doubles the work. */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable FlatVector resultsFor(FlatVector entries, Vector[] arguments, int rowCount) {
        if (entries != dictionary) {
            dictionary = entries;
            resultsByEntry = null;
            rowsUntilItPays = entries.size() <= MAX_DICTIONARY_SIZE ? entries.size() : Long.MAX_VALUE;
        }
        rowsUntilItPays -= rowCount;
        if (rowsUntilItPays <= 0) {
            rowsUntilItPays = Long.MAX_VALUE;
            resultsByEntry = applyToEntries(entries, arguments);
        }
        return resultsByEntry;
    }

    private @Nullable FlatVector applyToEntries(FlatVector entries, Vector[] arguments) {
        Vector[] byEntry = resized(arguments, entries.size());
        byEntry[variable] = entries;
        try {
            FlatVector results = operation.applyAhead(byEntry, entries.size());
            // A dictionary must outlive the operation's arrays.
            return VectorBuilder.copyOf(results);
        } catch (NyalaException _) {
            // Perhaps no row has the entry at fault. If one does, it fails or warns then.
            return null;
        }
    }

    private static Vector[] resized(Vector[] arguments, int size) {
        Vector[] resized = new Vector[arguments.length];
        Arrays.setAll(resized, i -> arguments[i] instanceof ConstantVector one ? one.withSize(size) : arguments[i]);
        return resized;
    }
}

package io.nyala.columns;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks rows of vectors into arrays that it reuses, and copies no bytes of strings or elements of lists. A result is
 * valid until the next call, and no longer than its source.
 */
public final class VectorSelector {
    private long[] longs = new long[0];
    private long[] highs = new long[0];
    private double[] doubles = new double[0];
    private int[] ids = new int[0];
    private int[] starts = new int[0];
    private int[] lengths = new int[0];
    private boolean[] nulls = new boolean[0];
    private int[] zeros = new int[0];
    private final List<VectorSelector> fieldSelectors = new ArrayList<>();

    /** The first {@code count} of {@code rows}, which may repeat. Dictionaries and constants stay what they are. */
    public Vector select(Vector source, int[] rows, int count) {
        return switch (source) {
            case FlatVector flat -> selectFlat(flat, rows, count);
            case DictionaryVector coded -> {
                ids = atLeast(ids, count);
                Gather.ints(coded.ids(), rows, 0, count, ids, 0);
                yield new DictionaryVector(coded.dictionary(), ids, count);
            }
            case ConstantVector constant -> constant.withSize(count);
        };
    }

    /** The same values with a slot for each row. A flat vector is returned as it is. */
    public FlatVector flatten(Vector source) {
        return switch (source) {
            case FlatVector flat -> flat;
            case DictionaryVector coded -> selectFlat(coded.dictionary(), coded.ids(), coded.size());
            case ConstantVector constant -> {
                zeros = atLeast(zeros, constant.size());
                yield selectFlat(constant.value(), zeros, constant.size());
            }
        };
    }

    public FlatVector selectFlat(FlatVector source, int[] rows, int count) {
        boolean[] chosenNulls = selectNulls(source.nulls(), rows, count);
        return switch (source) {
            case LongVector vector -> {
                longs = atLeast(longs, count);
                Gather.longs(vector.values(), rows, 0, count, longs, 0);
                yield new LongVector(longs, chosenNulls, count);
            }
            case DoubleVector vector -> {
                doubles = doubles.length >= count ? doubles : new double[roomFor(count)];
                Gather.doubles(vector.values(), rows, 0, count, doubles, 0);
                yield new DoubleVector(doubles, chosenNulls, count);
            }
            case WideVector vector -> {
                highs = atLeast(highs, count);
                longs = atLeast(longs, count);
                Gather.longs(vector.highs(), rows, 0, count, highs, 0);
                Gather.longs(vector.lows(), rows, 0, count, longs, 0);
                yield new WideVector(highs, longs, chosenNulls, count);
            }
            case BytesVector vector -> {
                selectSlices(vector.starts(), vector.lengths(), rows, count);
                yield new BytesVector(vector.data(), starts, lengths, chosenNulls, count);
            }
            case ListVector vector -> {
                selectSlices(vector.starts(), vector.lengths(), rows, count);
                yield new ListVector(vector.elements(), starts, lengths, chosenNulls, count);
            }
            case StructVector vector -> new StructVector(selectFields(vector, rows, count), chosenNulls, count);
        };
    }

    private void selectSlices(int[] sourceStarts, int[] sourceLengths, int[] rows, int count) {
        starts = atLeast(starts, count);
        lengths = atLeast(lengths, count);
        Gather.ints(sourceStarts, rows, 0, count, starts, 0);
        Gather.ints(sourceLengths, rows, 0, count, lengths, 0);
    }

    private List<FlatVector> selectFields(StructVector source, int[] rows, int count) {
        FlatVector[] fields = new FlatVector[source.fields().size()];
        for (int i = 0; i < fields.length; i++) {
            if (i == fieldSelectors.size()) {
                fieldSelectors.add(new VectorSelector());
            }
            fields[i] = fieldSelectors.get(i).selectFlat(source.fields().get(i), rows, count);
        }
        return List.of(fields);
    }

    /** Drops the mask if no chosen row is NULL, so that what follows takes its faster loops. */
    private boolean @Nullable [] selectNulls(boolean @Nullable [] source, int[] rows, int count) {
        if (source == null) {
            return null;
        }
        nulls = nulls.length >= count ? nulls : new boolean[roomFor(count)];
        boolean any = false;
        for (int i = 0; i < count; i++) {
            nulls[i] = source[rows[i]];
            any |= nulls[i];
        }
        return any ? nulls : null;
    }

    private static long[] atLeast(long[] array, int length) {
        return array.length >= length ? array : new long[roomFor(length)];
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : new int[roomFor(length)];
    }

    private static int roomFor(int length) {
        return length + (length >> 2);
    }
}

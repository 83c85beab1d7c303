package io.nyala.functions.scalar;

import io.nyala.functions.call.Doubles;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Vectors for the MADlib library: strings of little-endian doubles. */
public final class MadlibFunctions {
    private static final VarHandle DOUBLES =
            MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int BITS_PER_LETTER = 4;
    private static final int LETTER_MASK = (1 << BITS_PER_LETTER) - 1;

    private MadlibFunctions() {}

    @Scalar(
            name = "madlib_vector",
            types = "DOUBLE -> STRING",
            acceptsNulls = true,
            doc = "A vector of numbers, none of which may be NULL.",
            example = "length(madlib_vector(1, 2)) -> 16")
    public static void vector(Doubles items, Nulls nulls, TextBuilder result) {
        for (int i = 0; i < items.size(); i++) {
            if (nulls.isNull(i)) {
                throw new NyalaException(ErrorCode.INVALID_VALUE, "entry " + i + " of a MADlib vector is NULL");
            }
            append(items.get(i), result);
        }
    }

    @Scalar(
            name = "madlib_vector_get",
            doc = "The entry of a vector at a position from 0, or NULL.",
            example = "madlib_vector_get(1, madlib_vector(5, 7)) -> 7")
    public static double get(long index, Text vector, Nulls nulls) {
        return index < size(vector) && index >= 0 ? entry(vector, (int) index) : nulls.returnNull();
    }

    @Scalar(
            name = "madlib_print_vector",
            doc = "A vector as text.",
            example = "madlib_print_vector(madlib_vector(1, 2.5)) -> <1, 2.5>")
    public static void print(Text vector, TextBuilder result) {
        result.append('<');
        for (int i = 0; i < size(vector); i++) {
            result.append(i == 0 ? "" : ", ");
            NumberText.writeBriefly(entry(vector, i), result);
        }
        result.append('>');
    }

    @Scalar(
            name = "madlib_encode_vector",
            doc = "A vector as letters, eight for each entry, with the precision of FLOAT.",
            example = "madlib_encode_vector(madlib_vector(-2)) -> aaaaaaam")
    public static void encode(Text vector, TextBuilder result) {
        for (int i = 0; i < size(vector); i++) {
            int bits = Float.floatToRawIntBits((float) entry(vector, i));
            for (int shift = 0; shift < Integer.SIZE; shift += BITS_PER_LETTER) {
                result.append((char) ('a' + ((bits >>> shift) & LETTER_MASK)));
            }
        }
    }

    @Scalar(
            name = "madlib_decode_vector",
            doc = "The vector that `madlib_encode_vector` wrote.",
            example = "madlib_print_vector(madlib_decode_vector('aaaaaaam')) -> <-2>")
    public static void decode(Text letters, TextBuilder result) {
        for (int i = 0; i < size(letters); i++) {
            int bits = 0;
            for (int at = Double.BYTES - 1; at >= 0; at--) {
                bits = bits << BITS_PER_LETTER | ((letters.at(i * Double.BYTES + at) - 'a') & LETTER_MASK);
            }
            append(Float.intBitsToFloat(bits), result);
        }
    }

    private static int size(Text vector) {
        if (vector.length() % Double.BYTES != 0) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE, "a MADlib vector has a multiple of 8 bytes, not " + vector.length());
        }
        return vector.length() / Double.BYTES;
    }

    private static double entry(Text vector, int index) {
        return (double) DOUBLES.get(vector.data(), vector.start() + index * Double.BYTES);
    }

    private static void append(double entry, TextBuilder vector) {
        int at = vector.extend(Double.BYTES);
        DOUBLES.set(vector.data(), at, entry);
    }
}

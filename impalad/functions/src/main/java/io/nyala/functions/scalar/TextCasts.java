package io.nyala.functions.scalar;

import static io.nyala.functions.call.Scalar.FLOATS;
import static io.nyala.functions.call.Scalar.INTEGERS;
import static io.nyala.functions.call.Scalar.TEXTS;

import io.nyala.columns.Layout;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Decimal;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.time.TimeText;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;

/** Casts from and to strings. A text that is no number or TIMESTAMP gives NULL; for DECIMAL and DATE it is an error. */
public final class TextCasts {
    private TextCasts() {}

    @Scalar(
            name = "cast",
            types = {TEXTS + " -> STRING|VARCHAR", "STRING|BINARY -> BINARY", "BINARY -> STRING"},
            neverFails = true)
    public static Text shorten(Text text, CallSite site) {
        int limit = site.resultType().precision();
        return limit == 0 ? text : text.slice(0, Math.min(limit, text.length()));
    }

    @Scalar(name = "cast", types = TEXTS + " -> CHAR")
    public static void pad(Text text, CallSite site, TextBuilder result) {
        int start = result.length();
        result.append(shorten(text, site));
        fit(start, site, result);
    }

    @Scalar(name = "cast", types = "BOOLEAN|" + INTEGERS + " -> " + TEXTS)
    public static void fromInteger(long value, CallSite site, TextBuilder result) {
        int start = result.length();
        NumberText.writeScaled(value, 0, result);
        fit(start, site, result);
    }

    @Scalar(name = "cast", types = FLOATS + " -> " + TEXTS)
    public static void fromFloatingPoint(double value, CallSite site, TextBuilder result) {
        int start = result.length();
        NumberText.writeAsCast(value, site.argumentType(0).kind() == TypeKind.FLOAT, result);
        fit(start, site, result);
    }

    @Scalar(name = "cast", types = "DECIMAL -> " + TEXTS)
    public static void fromDecimal(Decimal value, CallSite site, TextBuilder result) {
        int start = result.length();
        if (value.fitsLong() && value.scale() <= Layout.MAX_LONG_DECIMAL_PRECISION) {
            NumberText.writeScaled(value.low(), value.scale(), result);
        } else {
            result.append(value.toBigDecimal().toPlainString());
        }
        fit(start, site, result);
    }

    @Scalar(name = "cast", types = "DATE -> " + TEXTS)
    public static void fromDate(int day, CallSite site, TextBuilder result) {
        int start = result.length();
        TimeText.writeDate(day, result);
        fit(start, site, result);
    }

    @Scalar(name = "cast", types = "TIMESTAMP -> " + TEXTS)
    public static void fromTimestamp(Timestamp value, CallSite site, TextBuilder result) {
        int start = result.length();
        TimeText.writeTimestamp(value.seconds(), value.nanos(), result);
        fit(start, site, result);
    }

    /** Cuts what was written from {@code start} on to the length of a VARCHAR or CHAR, and pads a CHAR. */
    private static void fit(int start, CallSite site, TextBuilder result) {
        SqlType type = site.resultType();
        if (type.kind() != TypeKind.STRING) {
            result.truncate(start + type.precision());
        }
        if (type.kind() == TypeKind.CHAR) {
            result.repeat(' ', start + type.precision() - result.length());
        }
    }

    @Scalar(name = "cast", types = TEXTS + " -> " + INTEGERS)
    public static long toInteger(Text text, CallSite site, Nulls nulls) {
        long value = NumberText.readInteger(text.strip(), nulls);
        return NumberCasts.wrap(value, site.resultType()) == value ? value : nulls.returnNull();
    }

    @Scalar(name = "cast", types = TEXTS + " -> FLOAT")
    public static float toFloat(Text text, Nulls nulls) {
        return (float) toDouble(text, nulls);
    }

    @Scalar(name = "cast", types = TEXTS + " -> DOUBLE")
    public static double toDouble(Text text, Nulls nulls) {
        double value = NumberText.readDouble(text.strip(), nulls);
        boolean overflows = Double.isInfinite(value) && !Character.isLetter(text.at(text.length() - 1));
        return overflows ? nulls.returnNull() : value;
    }

    @Scalar(name = "cast", types = TEXTS + " -> DECIMAL")
    public static void toDecimal(Text text, Decimal result) {
        if (!NumberText.readDecimal(text.strip(), result)) {
            throw invalid(text, result.type());
        }
    }

    @Scalar(name = "cast", types = TEXTS + " -> DATE")
    public static long toDate(Text text, TimeText reader) {
        if (!reader.read(text.strip())) {
            throw invalid(text, SqlType.DATE);
        }
        return reader.day();
    }

    @Scalar(name = "cast", types = TEXTS + " -> TIMESTAMP")
    public static void toTimestamp(Text text, TimeText reader, Nulls nulls, Timestamp result) {
        if (reader.read(text.strip())) {
            result.set(reader.seconds(), reader.nanos(), nulls);
        } else {
            nulls.returnNull();
        }
    }

    private static NyalaException invalid(Text text, SqlType type) {
        return new NyalaException(ErrorCode.INVALID_VALUE, text.quoted() + " is not a valid " + type);
    }
}

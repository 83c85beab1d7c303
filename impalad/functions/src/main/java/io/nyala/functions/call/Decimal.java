package io.nyala.functions.call;

import io.nyala.columns.Layout;
import io.nyala.columns.Value;
import io.nyala.columns.WideVector;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * A DECIMAL argument or result of any precision: a 128-bit integer and a scale. It is also the register that
 * arithmetic works in. An operation named {@code try…} returns false and changes nothing if 128 bits are too few; the
 * caller then turns to {@link BigDecimal}.
 */
public final class Decimal {
    private static final int LONG_DIGITS = Layout.MAX_LONG_DECIMAL_PRECISION;
    private static final long[] POWER_HIGHS = new long[SqlType.MAX_DECIMAL_PRECISION + 1];
    private static final long[] POWER_LOWS = new long[POWER_HIGHS.length];

    static {
        for (int exponent = 0; exponent < POWER_HIGHS.length; exponent++) {
            Value.OfWide power = Value.OfWide.of(BigInteger.TEN.pow(exponent));
            POWER_HIGHS[exponent] = power.high();
            POWER_LOWS[exponent] = power.low();
        }
    }

    private final SqlType type;
    private long high;
    private long low;
    private int scale;

    public Decimal(SqlType type) {
        this.type = type;
    }

    /** Ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWER_LOWS[exponent];
    }

    /** Takes an unscaled value of this holder's type. */
    public void load(long unscaled) {
        load(unscaled >> 63, unscaled);
    }

    public void load(long newHigh, long newLow) {
        high = newHigh;
        low = newLow;
        scale = type.scale();
    }

    public SqlType type() {
        return type;
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public int scale() {
        return scale;
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    public boolean isNegative() {
        return high < 0;
    }

    public boolean isZero() {
        return (high | low) == 0;
    }

    public void negate() {
        high = low == 0 ? -high : ~high;
        low = -low;
    }

    /** Moves the decimal point, and leaves the digits as they are. */
    public void setPoint(int newScale) {
        scale = newScale;
    }

    /** Adds a number of the same scale. */
    public boolean tryAdd(Decimal other) {
        long sumLow = low + other.low;
        long carry = ((low & other.low) | ((low | other.low) & ~sumLow)) >>> 63;
        long sumHigh = high + other.high + carry;
        if (((high ^ sumHigh) & (other.high ^ sumHigh)) < 0 || sumHigh == Long.MIN_VALUE) {
            return false;
        }
        high = sumHigh;
        low = sumLow;
        return true;
    }

    /** Multiplies by the number with the given unscaled value and scale. */
    public boolean tryMultiply(long factor, int factorScale) {
        if (fitsLong()) {
            high = Math.multiplyHigh(low, factor);
        } else if (!tryMultiplyHigh(factor)) {
            return false;
        }
        low *= factor;
        scale += factorScale;
        return true;
    }

    /** Leaves the sign bit and one more unused, so that no carry can overflow. */
    private boolean tryMultiplyHigh(long factor) {
        if (Long.numberOfLeadingZeros(high ^ (high >> 63)) + Long.numberOfLeadingZeros(Math.abs(factor)) < 66) {
            return false;
        }
        high = high * factor + Math.unsignedMultiplyHigh(low, factor) - (factor < 0 ? low : 0);
        return true;
    }

    /** Divides the unscaled value by a positive number. */
    public void divide(long divisor, Rounding rounding) {
        boolean negative = isNegative();
        if (negative) {
            negate();
        }
        long dividendLow = low;
        if (high == 0) {
            low = Long.divideUnsigned(low, divisor);
        } else {
            low = divideWide(high % divisor, low, divisor);
            high /= divisor;
        }
        if (rounding.goesAwayFromZero(dividendLow - low * divisor, divisor, negative)) {
            low++;
            high += low == 0 ? 1 : 0;
        }
        if (negative) {
            negate();
        }
    }

    /** Schoolbook division of an unsigned 128-bit number, whose high half is below the divisor, in 32-bit digits. */
    private static long divideWide(long high, long low, long divisor) {
        int shift = Long.numberOfLeadingZeros(divisor);
        long normalized = divisor << shift;
        long top = (high << shift) | (low >>> (Long.SIZE - shift));
        long bottom = low << shift;
        long first = quotientDigit(top, bottom >>> 32, normalized);
        long rest = ((top << 32) | (bottom >>> 32)) - first * normalized;
        return (first << 32) | quotientDigit(rest, bottom & 0xFFFF_FFFFL, normalized);
    }

    /** The estimate from the divisor's first digit is at most two too large. */
    private static long quotientDigit(long top, long nextDigit, long divisor) {
        long digit = Math.min(Long.divideUnsigned(top, divisor >>> 32), 0xFFFF_FFFFL);
        long high = top >>> 32;
        long low = (top << 32) | nextDigit;
        while (WideVector.compare(Math.unsignedMultiplyHigh(digit, divisor), digit * divisor, high, low) > 0) {
            digit--;
        }
        return digit;
    }

    /** Changes the scale, rounding if it shrinks. */
    public boolean tryRescale(int newScale, Rounding rounding) {
        return newScale == scale || (newScale > scale ? tryScaleUp(newScale - scale) : scaleDown(newScale, rounding));
    }

    private boolean tryScaleUp(int digits) {
        return digits <= LONG_DIGITS ? tryMultiply(POWER_LOWS[digits], digits) : tryScaleFarUp(digits);
    }

    private boolean tryScaleFarUp(int digits) {
        if (!fitsLong() || digits > 2 * LONG_DIGITS) {
            return false;
        }
        long before = low;
        if (tryScaleUp(LONG_DIGITS) && tryScaleUp(digits - LONG_DIGITS)) {
            return true;
        }
        high = before >> 63;
        low = before;
        scale -= LONG_DIGITS;
        return false;
    }

    private boolean scaleDown(int newScale, Rounding rounding) {
        while (scale > newScale) {
            int digits = Math.min(scale - newScale, LONG_DIGITS);
            scale -= digits;
            // Rounding to the nearest twice could carry a 4 up to a 5.
            divide(POWER_LOWS[digits], scale > newScale && rounding == Rounding.HALF_UP ? Rounding.DOWN : rounding);
        }
        return true;
    }

    /** Sets a result: rounds {@code value}, which may change, to this holder's type, or fails if it is too large. */
    public void set(Decimal value) {
        if (value.scale == type.scale() || value.tryRescale(type.scale(), Rounding.HALF_UP)) {
            load(value.high, value.low);
            checkPrecision();
        } else {
            set(value.toBigDecimal());
        }
    }

    public void set(BigDecimal value) {
        BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > type.precision()) {
            throw overflow();
        }
        Value.OfWide unscaled = Value.OfWide.of(rounded.unscaledValue());
        load(unscaled.high(), unscaled.low());
    }

    /** Sets a result to the number with the given unscaled value and scale. */
    public void set(long unscaled, int valueScale) {
        load(unscaled);
        scale = valueScale;
        set(this);
    }

    private void checkPrecision() {
        int precision = type.precision();
        if ((precision <= LONG_DIGITS || !fitsLong()) && !isBelowPowerOfTen(precision)) {
            throw overflow();
        }
    }

    /** Whether the unscaled value has no more digits than this. Zero has none. */
    public boolean hasAtMostDigits(int digits) {
        return isZero() || (digits > 0 && isBelowPowerOfTen(digits));
    }

    private boolean isBelowPowerOfTen(int exponent) {
        long magnitudeHigh = high >= 0 ? high : low == 0 ? -high : ~high;
        long magnitudeLow = high >= 0 ? low : -low;
        return WideVector.compare(magnitudeHigh, magnitudeLow, POWER_HIGHS[exponent], POWER_LOWS[exponent]) < 0;
    }

    public NyalaException overflow() {
        return new NyalaException(ErrorCode.NUMERIC_OVERFLOW, "a value is too large for " + type);
    }

    /** Brings both numbers to the larger of their scales. */
    public boolean tryAlign(Decimal other) {
        return scale == other.scale
                || (scale < other.scale ? tryScaleUp(other.scale - scale) : other.tryScaleUp(scale - other.scale));
    }

    public int compare(Decimal other) {
        return tryAlign(other)
                ? WideVector.compare(high, low, other.high, other.low)
                : toBigDecimal().compareTo(other.toBigDecimal());
    }

    public BigDecimal toBigDecimal() {
        return fitsLong()
                ? BigDecimal.valueOf(low, scale)
                : new BigDecimal(new Value.OfWide(high, low).toBigInteger(), scale);
    }
}

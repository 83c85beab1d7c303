package io.nyala.functions.call;

/** What becomes of the remainder when a {@link Decimal} is divided. */
public enum Rounding {
    HALF_UP,
    DOWN,
    FLOOR,
    CEILING;

    boolean goesAwayFromZero(long remainder, long divisor, boolean negative) {
        if (this == HALF_UP) {
            return remainder >= divisor - remainder;
        }
        return remainder != 0 && this == (negative ? FLOOR : CEILING);
    }
}

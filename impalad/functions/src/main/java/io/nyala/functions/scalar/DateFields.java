package io.nyala.functions.scalar;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The parts of a DATE or TIMESTAMP. */
public final class DateFields {
    private static final String OF_DATE = "DATE -> INT";
    private static final int NANOS_PER_MILLISECOND = 1_000_000;

    private DateFields() {}

    @Scalar(
            name = "year",
            types = OF_DATE,
            neverFails = true,
            doc = "The year.",
            example = "year(date '2024-02-29') -> 2024")
    public static int year(int day) {
        return Calendar.year(Calendar.dateOf(day));
    }

    @Scalar(name = "year", neverFails = true)
    public static int year(Timestamp time) {
        return year(time.day());
    }

    @Scalar(
            name = "quarter",
            types = OF_DATE,
            neverFails = true,
            doc = "The quarter, from 1 to 4.",
            example = "quarter(date '2024-04-01') -> 2")
    public static int quarter(int day) {
        return (month(day) + 2) / 3;
    }

    @Scalar(name = "quarter", neverFails = true)
    public static int quarter(Timestamp time) {
        return quarter(time.day());
    }

    @Scalar(
            name = "month",
            types = OF_DATE,
            neverFails = true,
            doc = "The month, from 1 to 12.",
            example = "month(date '2024-02-29') -> 2")
    public static int month(int day) {
        return Calendar.month(Calendar.dateOf(day));
    }

    @Scalar(name = "month", neverFails = true)
    public static int month(Timestamp time) {
        return month(time.day());
    }

    @Scalar(
            name = {"day", "dayofmonth"},
            types = OF_DATE,
            neverFails = true,
            doc = "The day of the month.",
            example = "day(date '2024-02-29') -> 29")
    public static int day(int day) {
        return Calendar.dayOfMonth(Calendar.dateOf(day));
    }

    @Scalar(
            name = {"day", "dayofmonth"},
            neverFails = true)
    public static int day(Timestamp time) {
        return day(time.day());
    }

    @Scalar(
            name = "dayofweek",
            types = OF_DATE,
            neverFails = true,
            doc = "The day of the week, from 1 for Sunday.",
            example = "dayofweek(date '2024-02-29') -> 5")
    public static int dayOfWeek(int day) {
        return Math.floorMod(day + 4, 7) + 1;
    }

    @Scalar(name = "dayofweek", neverFails = true)
    public static int dayOfWeek(Timestamp time) {
        return dayOfWeek(time.day());
    }

    @Scalar(
            name = "dayofyear",
            types = OF_DATE,
            neverFails = true,
            doc = "The day of the year, from 1.",
            example = "dayofyear(date '2024-02-29') -> 60")
    public static int dayOfYear(int day) {
        return day - Calendar.dayOf(year(day), 1, 1) + 1;
    }

    @Scalar(name = "dayofyear", neverFails = true)
    public static int dayOfYear(Timestamp time) {
        return dayOfYear(time.day());
    }

    @Scalar(name = "hour", neverFails = true, doc = "The hour.", example = "hour('2024-02-29 13:14:15') -> 13")
    public static int hour(Timestamp time) {
        return time.secondOfDay() / 3600;
    }

    @Scalar(name = "minute", neverFails = true, doc = "The minute.", example = "minute('2024-02-29 13:14:15') -> 14")
    public static int minute(Timestamp time) {
        return time.secondOfDay() / 60 % 60;
    }

    @Scalar(name = "second", neverFails = true, doc = "The second.", example = "second('2024-02-29 13:14:15') -> 15")
    public static int second(Timestamp time) {
        return time.secondOfDay() % 60;
    }

    @Scalar(
            name = "millisecond",
            neverFails = true,
            doc = "The millisecond of the second.",
            example = "millisecond('2024-02-29 13:14:15.1678') -> 167")
    public static int millisecond(Timestamp time) {
        return (int) (time.nanos() / NANOS_PER_MILLISECOND);
    }

    private enum Unit {
        YEAR,
        QUARTER,
        MONTH,
        DAY,
        HOUR,
        MINUTE,
        SECOND,
        MILLISECOND,
        EPOCH
    }

    /** The unit that a call names, which is looked up once if it is a literal. */
    public static final class UnitName {
        private final boolean isLiteral;
        private @Nullable Unit unit;

        public UnitName(CallSite site) {
            isLiteral = site.constants()
                    .get(site.argumentTypes().indexOf(SqlType.STRING))
                    .isPresent();
        }

        private Unit of(Text name) {
            if (unit == null || !isLiteral) {
                unit = parse(name.toString());
            }
            return unit;
        }

        private static Unit parse(String name) {
            return Arrays.stream(Unit.values())
                    .filter(unit -> unit.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new NyalaException(
                            ErrorCode.INVALID_VALUE,
                            "cannot extract '" + name + "'; the units are " + Arrays.toString(Unit.values())));
        }
    }

    @Scalar(
            name = "extract",
            types = "DATE, STRING -> BIGINT",
            doc =
                    "The year, quarter, month or day; of a TIMESTAMP also the hour, minute, second, millisecond of the minute, or epoch.",
            example = "extract(date '2024-02-29', 'month') -> 2")
    public static long extract(int day, Text name, UnitName unit) {
        return field(day, unit.of(name));
    }

    @Scalar(name = "extract")
    public static long extract(Timestamp time, Text name, UnitName unitName) {
        Unit unit = unitName.of(name);
        return switch (unit) {
            case YEAR, QUARTER, MONTH, DAY -> field(time.day(), unit);
            case HOUR -> hour(time);
            case MINUTE -> minute(time);
            case SECOND -> second(time);
            case MILLISECOND -> 1000L * second(time) + millisecond(time);
            case EPOCH -> time.seconds();
        };
    }

    @Scalar(
            name = "date_part",
            types = "STRING, DATE -> BIGINT",
            doc = "What extract gives, with the unit first.",
            example = "date_part('epoch', '1970-01-02') -> 86400")
    public static long datePart(Text name, int day, UnitName unit) {
        return extract(day, name, unit);
    }

    @Scalar(name = "date_part")
    public static long datePart(Text name, Timestamp time, UnitName unit) {
        return extract(time, name, unit);
    }

    private static int field(int day, Unit unit) {
        return switch (unit) {
            case YEAR -> year(day);
            case QUARTER -> quarter(day);
            case MONTH -> month(day);
            case DAY -> day(day);
            default -> throw new NyalaException(ErrorCode.INVALID_VALUE, "a DATE has no " + unit);
        };
    }
}

package io.nyala.functions;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.columns.Value;
import io.nyala.functions.Calls.Typed;
import io.nyala.functions.call.Timestamp;
import io.nyala.functions.time.DateFields;
import io.nyala.metadata.type.SqlType;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class TimeTest {
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "years",
            ChronoUnit.YEARS,
            "weeks",
            ChronoUnit.WEEKS,
            "days",
            ChronoUnit.DAYS,
            "hours",
            ChronoUnit.HOURS,
            "minutes",
            ChronoUnit.MINUTES,
            "seconds",
            ChronoUnit.SECONDS,
            "milliseconds",
            ChronoUnit.MILLIS,
            "microseconds",
            ChronoUnit.MICROS,
            "nanoseconds",
            ChronoUnit.NANOS);

    @Test
    void everyDayHasItsYearMonthAndDay() {
        LongStream wrong = LongStream.rangeClosed(
                        LocalDate.of(1, 1, 1).toEpochDay(),
                        LocalDate.of(9999, 12, 31).toEpochDay())
                .filter(day -> !matches((int) day, LocalDate.ofEpochDay(day)));
        assertThat(wrong.limit(5)).isEmpty();
    }

    private static boolean matches(int day, LocalDate date) {
        return DateFields.year(day) == date.getYear()
                && DateFields.month(day) == date.getMonthValue()
                && DateFields.day(day) == date.getDayOfMonth()
                && DateFields.week(day) == date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)
                && DateFields.dayOfYear(day) == date.getDayOfYear()
                && DateFields.dayOfWeek(day) == date.getDayOfWeek().getValue() % 7 + 1;
    }

    @Property(seed = "1", tries = 500)
    void datesAreWrittenAndReadInIsoForm(@ForAll @IntRange(min = -719_162, max = 2_932_896) int day) {
        String text = LocalDate.ofEpochDay(day).toString();
        assertThat(ValueText.format(SqlType.DATE, new Value.OfLong(day))).isEqualTo(text);
        assertThat(ValueText.parse(SqlType.DATE, text)).isEqualTo(new Value.OfLong(day));
    }

    @Property(seed = "2", tries = 500)
    void intervalsAgreeWithJavaTime(
            @ForAll @LongRange(min = Timestamp.MIN_SECONDS, max = Timestamp.MAX_SECONDS) long seconds,
            @ForAll @IntRange(max = 999_999_999) int nanos,
            @ForAll @IntRange(min = -900_000_000, max = 900_000_000) int count) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC);
        Typed start = Calls.parsed(SqlType.TIMESTAMP, DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time));
        Typed amount = new Typed(SqlType.INT, new Value.OfLong(count));
        assertThat(ValueText.parse(SqlType.TIMESTAMP, start.text())).isEqualTo(valueOf(time));
        assertThat(Calls.call("months_add_interval", start, amount).value()).isEqualTo(valueOf(time.plusMonths(count)));
        UNITS.forEach((name, unit) -> {
            assertThat(Calls.call(name + "_add", start, amount).value()).isEqualTo(valueOf(time.plus(count, unit)));
            assertThat(Calls.call(name + "_sub", start, amount).value()).isEqualTo(valueOf(time.minus(count, unit)));
        });
    }

    @Property(seed = "3", tries = 500)
    void daysAreFoundAsJavaTimeFindsThem(@ForAll @IntRange(min = -719_000, max = 2_932_000) int day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        LocalDate monthEnd = date.with(TemporalAdjusters.lastDayOfMonth());
        Map<String, LocalDate> expected = Map.of(
                "last_day(%s)", monthEnd,
                "add_months(last_day(%s), 1)", monthEnd.plusDays(1).with(TemporalAdjusters.lastDayOfMonth()),
                "next_day(%s, 'friday')", date.with(TemporalAdjusters.next(DayOfWeek.FRIDAY)),
                "trunc(%s, 'DY')", date.with(DayOfWeek.MONDAY),
                "trunc(%s, 'Q')", date.with(IsoFields.DAY_OF_QUARTER, 1),
                "trunc(%s, 'WW')", date.with(ChronoField.ALIGNED_DAY_OF_WEEK_IN_YEAR, 1),
                "trunc(%s, 'W')", date.with(ChronoField.ALIGNED_DAY_OF_WEEK_IN_MONTH, 1),
                "date_trunc('month', %s)", date.withDayOfMonth(1));
        expected.forEach((call, result) -> assertThat(Calls.evaluate(call.replace("%s", "date '" + date + "'"))
                        .text())
                .isEqualTo(result.toString()));
    }

    private static Value valueOf(LocalDateTime time) {
        return time.getYear() < 1400 || time.getYear() > 9999
                ? Value.NULL
                : new Value.OfWide(time.toEpochSecond(ZoneOffset.UTC), time.get(ChronoField.NANO_OF_SECOND));
    }
}

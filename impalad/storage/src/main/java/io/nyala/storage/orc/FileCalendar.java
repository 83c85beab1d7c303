package io.nyala.storage.orc;

import java.time.LocalDate;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.DateUtils;

/** How a file counts days. Nyala's own calendar is the proleptic Gregorian one. */
enum FileCalendar {
    PROLEPTIC,
    /** Julian before the Gregorian reform, as in {@code java.sql.Date}. */
    HYBRID;

    /** From this day on the two agree. */
    static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** Before any date that SQL has, in either calendar. */
    private static final long FIRST_CONVERTED_DAY = LocalDate.of(0, 1, 1).toEpochDay();

    /** A file that does not say is from before writers had a choice. */
    static FileCalendar of(OrcProto.Footer footer) {
        return footer.getCalendar() == OrcProto.CalendarKind.PROLEPTIC_GREGORIAN ? PROLEPTIC : HYBRID;
    }

    /** The day since 1970 that has the same year, month and day in the proleptic calendar. */
    long toProleptic(long day) {
        return this == HYBRID && day < FIRST_GREGORIAN_DAY && day >= FIRST_CONVERTED_DAY
                ? DateUtils.convertDateToProleptic((int) day)
                : day;
    }
}

package io.nyala.functions.time;

import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.Timestamp;

/** The parts of a time of day: of a TIMESTAMP, or of a text, which may lack the date. */
public final class TimeFields {
    private static final int NANOS_PER_MILLISECOND = 1_000_000;

    private TimeFields() {}

    @Scalar(name = "hour", neverFails = true, doc = "The hour.", example = "hour('2024-02-29 13:14:15') -> 13")
    public static int hour(Timestamp time) {
        return time.secondOfDay() / 3600;
    }

    @Scalar(name = "hour")
    public static int hour(Text text, TimeText reader, Nulls nulls) {
        return reader.readTimeOfDay(text.strip()) ? reader.secondOfDay() / 3600 : nulls.returnNull();
    }

    @Scalar(name = "minute", neverFails = true, doc = "The minute.", example = "minute('13:14:15') -> 14")
    public static int minute(Timestamp time) {
        return time.secondOfDay() / 60 % 60;
    }

    @Scalar(name = "minute")
    public static int minute(Text text, TimeText reader, Nulls nulls) {
        return reader.readTimeOfDay(text.strip()) ? reader.secondOfDay() / 60 % 60 : nulls.returnNull();
    }

    @Scalar(name = "second", neverFails = true, doc = "The second.", example = "second('2024-02-29 13:14:15') -> 15")
    public static int second(Timestamp time) {
        return time.secondOfDay() % 60;
    }

    @Scalar(name = "second")
    public static int second(Text text, TimeText reader, Nulls nulls) {
        return reader.readTimeOfDay(text.strip()) ? reader.secondOfDay() % 60 : nulls.returnNull();
    }

    @Scalar(
            name = "millisecond",
            neverFails = true,
            doc = "The millisecond of the second.",
            example = "millisecond('2024-02-29 13:14:15.1678') -> 167")
    public static int millisecond(Timestamp time) {
        return (int) (time.nanos() / NANOS_PER_MILLISECOND);
    }

    @Scalar(name = "millisecond")
    public static int millisecond(Text text, TimeText reader, Nulls nulls) {
        return reader.readTimeOfDay(text.strip()) ? reader.nanos() / NANOS_PER_MILLISECOND : nulls.returnNull();
    }
}

package io.nyala.functions.time;

import static java.util.stream.Collectors.joining;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Text;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.type.SqlType;
import java.util.Set;

/** Finds the units of time that calls name, in enums that list them from the longest. */
final class Units {
    private Units() {}

    static <U extends Enum<U>> U named(Text name, Set<U> units) {
        String text = name.toString();
        return units.stream()
                .filter(unit -> unit.name().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> unknown(name, units.stream().map(Enum::name).collect(joining(", "))));
    }

    static NyalaException unknown(Text name, String known) {
        return new NyalaException(ErrorCode.INVALID_VALUE, name.quoted() + " is no unit here. There are: " + known);
    }

    /** Refuses a unit that comes after {@code day}, if the call is on a DATE. */
    static <U extends Enum<U>> U check(U unit, U day, CallSite site) {
        if (unit.compareTo(day) > 0 && site.argumentTypes().contains(SqlType.DATE)) {
            throw new NyalaException(ErrorCode.INVALID_VALUE, "a DATE has no " + unit);
        }
        return unit;
    }
}

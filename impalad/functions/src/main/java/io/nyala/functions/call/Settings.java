package io.nyala.functions.call;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/**
 * What a statement's meaning depends on besides its text and the catalog.
 *
 * @param start when the statement began, in the session's time zone
 * @param database where tables are looked for that are named without one
 * @param connectedUser who has logged in, which is another than {@code user} only for a proxy user
 * @param coordinator the name of the host that plans the statement
 * @param localUnixTime whether seconds since 1970 are converted in the session's zone, and not in UTC
 * @param expandComplexTypes whether {@code *} stands for nested columns too
 * @param approximateCountDistinct whether {@code count(DISTINCT x)} means {@code ndv(x)}
 * @param unpaddedValues whether VALUES leaves CHARs of different lengths as they are
 */
public record Settings(
        ZonedDateTime start,
        String database,
        String user,
        String connectedUser,
        String session,
        String coordinator,
        boolean utf8Mode,
        boolean localUnixTime,
        boolean expandComplexTypes,
        boolean approximateCountDistinct,
        boolean unpaddedValues) {

    /** The defaults, for a statement of no session that starts now, in UTC. */
    public static Settings of(String database) {
        return of(database, ZonedDateTime.now(ZoneOffset.UTC));
    }

    public static Settings of(String database, ZonedDateTime start) {
        return new Settings(start, database, "", "", "", "", false, false, true, false, false);
    }
}

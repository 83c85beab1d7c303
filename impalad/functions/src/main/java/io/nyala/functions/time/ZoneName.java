package io.nyala.functions.time;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.metadata.type.SqlType;

/** The zone that a call's last string argument names. */
public final class ZoneName extends Compiled<Zone> {
    public ZoneName(CallSite site) {
        super(site, site.argumentTypes().lastIndexOf(SqlType.STRING), Zone::named);
    }

    /** For a name that is no setting, and so may be unknown. */
    Zone orUtc(Text name, Nulls nulls) {
        Zone zone = of(name);
        String warning = zone.warning();
        if (warning != null) {
            nulls.warn(warning);
        }
        return zone;
    }
}

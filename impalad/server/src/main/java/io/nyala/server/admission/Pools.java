package io.nyala.server.admission;

import io.nyala.metadata.error.NyalaException;
import io.nyala.server.session.Options;
import io.nyala.server.session.QueryOptions;
import java.util.List;
import java.util.Set;

/** Says which pool a query belongs to. The answer may change from one call to the next. */
public interface Pools {
    /**
     * Throws ADMISSION_REJECTED if there is none that the user may use.
     *
     * @param requested the option REQUEST_POOL
     */
    Pool resolve(String user, String requested);

    /** Those that the flags or files declare, and the named ones that a query has made, in the order of their names. */
    List<Pool> declaredAnd(Set<String> names);

    /** The options of a statement, with the defaults of its pool if it has one. */
    default QueryOptions withDefaults(String user, QueryOptions options) {
        try {
            return options.withDefaults(
                    resolve(user, options.get(Options.REQUEST_POOL)).defaults());
        } catch (NyalaException _) {
            // Only a query is refused, so that SET can still choose another pool.
            return options;
        }
    }
}

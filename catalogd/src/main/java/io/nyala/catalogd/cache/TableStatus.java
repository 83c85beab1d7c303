package io.nyala.catalogd.cache;

import io.nyala.metadata.table.TableName;
import io.nyala.metadata.table.TableOutline;
import java.time.Duration;

/**
 * How a cached table stands.
 *
 * @param age the time since it was last compared with the metastore
 * @param filesMaxAge how old a listing of its files may be when a query uses it
 */
public record TableStatus(TableOutline outline, State state, Duration age, Duration filesMaxAge, Loads loads) {
    /** Whether the next query can use it as it is. */
    public enum State {
        FRESH,
        /** Nothing is known to have changed, but the next query has it compared with the metastore. */
        DUE,
        /** A change has been announced, which the next query has read. */
        CHANGED,
        LOADING,
        /** The metastore gave no answer at the last attempt. */
        DOUBTFUL
    }

    /** The readings that gave the table a new version. */
    public record Loads(long count, Duration last, Duration longest, Duration total) {
        static final Loads NONE = new Loads(0, Duration.ZERO, Duration.ZERO, Duration.ZERO);

        Loads and(Duration time) {
            return new Loads(count + 1, time, time.compareTo(longest) > 0 ? time : longest, total.plus(time));
        }
    }

    public TableName name() {
        return outline.table().name();
    }
}

package io.nyala.metadata.access;

import java.net.URI;

/** What can be granted. */
public enum Privilege {
    ALL,
    SELECT,
    INSERT,
    CREATE,
    ALTER,
    DROP,
    REFRESH;

    public boolean implies(Privilege other) {
        return this == ALL || this == other;
    }

    public boolean appliesTo(Resource.Kind kind) {
        return switch (kind) {
            case SERVER, DATABASE -> true;
            case TABLE -> this != CREATE;
            case COLUMN -> this == SELECT;
            case URI -> this == ALL;
        };
    }
}

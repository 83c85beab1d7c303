package io.nyala.metadata.access;

import java.util.Set;

/** What an action asks for. Besides the privileges, there are those that several of them meet. */
public enum Need {
    ALL(Privilege.ALL),
    SELECT(Privilege.SELECT),
    INSERT(Privilege.INSERT),
    CREATE(Privilege.CREATE),
    ALTER(Privilege.ALTER),
    DROP(Privilege.DROP),
    REFRESH(Privilege.REFRESH),
    VIEW_METADATA(Privilege.SELECT, Privilege.INSERT, Privilege.REFRESH),
    /** Also met by a privilege on something that lies in the resource. */
    ANY(Privilege.values()),
    ALL_WITH_GRANT(Privilege.ALL);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of makes one that never changes.
    private final Set<Privilege> alternatives;

    Need(Privilege... alternatives) {
        this.alternatives = Set.of(alternatives);
    }

    public static Need of(Privilege privilege) {
        return valueOf(privilege.name());
    }

    boolean isMetBy(Grant grant) {
        return (grant.privilege() == Privilege.ALL || alternatives.contains(grant.privilege()))
                && (this != ALL_WITH_GRANT || grant.grantOption());
    }

    public Demand on(Resource resource) {
        return new Demand(this, resource);
    }

    String describe() {
        return switch (this) {
            case VIEW_METADATA -> "SELECT, INSERT or REFRESH";
            case ANY -> "a privilege";
            case ALL_WITH_GRANT -> "ALL WITH GRANT OPTION";
            default -> name();
        };
    }
}

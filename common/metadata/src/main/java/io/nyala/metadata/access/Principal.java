package io.nyala.metadata.access;

import java.util.Locale;
import java.util.Optional;

/** Someone who can hold privileges. A role's name is in lower case, and those of users and groups keep theirs. */
public record Principal(Kind kind, String name) {
    public enum Kind {
        USER,
        GROUP,
        ROLE
    }

    public Principal {
        name = kind == Kind.ROLE ? name.toLowerCase(Locale.ROOT) : name;
    }

    public static Principal user(String name) {
        return new Principal(Kind.USER, name);
    }

    public static Principal group(String name) {
        return new Principal(Kind.GROUP, name);
    }

    public static Principal role(String name) {
        return new Principal(Kind.ROLE, name);
    }

    /** An owner as a metastore records it. Old ones record no kind. */
    public static Optional<Principal> ofOwner(String kind, String name) {
        // Hive gives its database `default` to the role `public`, by which it means nobody in particular.
        if (name.isEmpty() || (kind.equals("ROLE") && name.equalsIgnoreCase("public"))) {
            return Optional.empty();
        }
        return switch (kind) {
            case "", "USER" -> Optional.of(user(name));
            case "GROUP" -> Optional.of(group(name));
            case "ROLE" -> Optional.of(role(name));
            default -> Optional.empty();
        };
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " " + name;
    }
}

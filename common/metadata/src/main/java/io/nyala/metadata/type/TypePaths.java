package io.nyala.metadata.type;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows dotted names into nested types, by Impala's rules. */
public final class TypePaths {
    /** The place of an array's item, from 0. */
    public static final Field POS = new Field("pos", SqlType.BIGINT);

    private TypePaths() {}

    public static boolean isCollection(SqlType type) {
        return type.kind() == TypeKind.ARRAY || type.kind() == TypeKind.MAP;
    }

    /** What a name may mean inside a type: a field, {@code item} or {@code pos}, {@code key} or {@code value}. */
    public static List<Field> members(SqlType type) {
        return type.kind() == TypeKind.ARRAY ? List.of(type.fields().getFirst(), POS) : type.fields();
    }

    public static Optional<Field> member(SqlType type, String name) {
        return members(type).stream()
                .filter(member -> member.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /**
     * The members that the names lead through. The names may leave out an {@code item} or a {@code value} that is a
     * struct, where that hides no other member.
     */
    public static Optional<List<Field>> follow(SqlType root, List<String> names) {
        List<Field> steps = new ArrayList<>();
        SqlType type = root;
        for (String name : names) {
            if (isCollection(type) && member(type, name).isEmpty()) {
                steps.add(type.fields().getLast());
                type = steps.getLast().type();
                if (type.kind() != TypeKind.STRUCT) {
                    return Optional.empty();
                }
            }
            Optional<Field> member = member(type, name);
            if (member.isEmpty()) {
                return Optional.empty();
            }
            steps.add(member.get());
            type = member.get().type();
        }
        return Optional.of(steps);
    }
}

package io.nyala.planner.rule;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypePaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What is read of a value: all of it, or whether it is NULL, how long it is, and some of its parts.
 *
 * @param parts by the names of {@link SqlType#fields}
 */
record Need(boolean all, Map<String, Need> parts) {
    static final Need ALL = new Need(true, Map.of());
    static final Need SHELL = new Need(false, Map.of());

    static Need of(String part, Need need) {
        return new Need(false, Map.of(part, need));
    }

    Need part(String name) {
        return all ? ALL : parts.getOrDefault(name, SHELL);
    }

    Need plus(Need other) {
        if (all || other.all) {
            return ALL;
        }
        Map<String, Need> both = new HashMap<>(parts);
        other.parts.forEach((name, need) -> both.merge(name, need, Need::plus));
        return new Need(false, both);
    }

    /** The type without the other fields of its structs, and with NULL for the other parts of its collections. */
    SqlType prune(SqlType type) {
        if (all || !type.isNested()) {
            return type;
        }
        List<Field> fields = new ArrayList<>();
        for (Field field : type.fields()) {
            Need need = parts.get(field.name());
            if (need != null || TypePaths.isCollection(type)) {
                fields.add(new Field(field.name(), need == null ? SqlType.NULL : need.prune(field.type())));
            }
        }
        return new SqlType(type.kind(), 0, 0, fields);
    }
}

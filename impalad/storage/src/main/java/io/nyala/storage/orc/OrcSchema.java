package io.nyala.storage.orc;

import static io.nyala.storage.io.CorruptDataException.check;

import io.nyala.metadata.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.OrcProto;

/** Reads the footer's types, which form a tree in depth-first order. */
final class OrcSchema {
    /** Admits any type that a table can have. */
    private static final int MAX_DEPTH = 128;

    private final List<OrcProto.Type> types;
    private int lastId;

    private OrcSchema(List<OrcProto.Type> types) {
        this.types = types;
    }

    /** The first type is a struct. */
    static List<OrcColumn> columns(List<OrcProto.Type> types) {
        return new OrcSchema(types).parts(types.getFirst(), types.getFirst().getFieldNamesList(), 0);
    }

    private List<OrcColumn> parts(OrcProto.Type parent, List<String> names, int depth) {
        check(depth <= MAX_DEPTH, "its schema is nested too deeply");
        check(names.size() == parent.getSubtypesCount(), "a type has the wrong number of parts");
        List<OrcColumn> parts = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            int id = parent.getSubtypes(i);
            check(id > lastId && id < types.size(), "a column has no type");
            lastId = id;
            parts.add(column(names.get(i), id, depth + 1));
        }
        return List.copyOf(parts);
    }

    private OrcColumn column(String name, int id, int depth) {
        OrcProto.Type type = types.get(id);
        return switch (type.getKind()) {
            case LIST -> OrcColumn.nested(name, id, type, TypeKind.ARRAY, parts(type, List.of("item"), depth));
            case MAP -> OrcColumn.nested(name, id, type, TypeKind.MAP, parts(type, List.of("key", "value"), depth));
            case STRUCT ->
                OrcColumn.nested(name, id, type, TypeKind.STRUCT, parts(type, type.getFieldNamesList(), depth));
            default -> OrcColumn.of(name, id, type);
        };
    }
}

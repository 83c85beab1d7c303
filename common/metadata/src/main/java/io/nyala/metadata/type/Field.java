package io.nyala.metadata.type;

import io.nyala.proto.TypesProto;

/** A name with a type: a column, or a part of a nested type. */
public record Field(String name, SqlType type) {
    public static Field fromProto(TypesProto.Field field) {
        return new Field(field.getName(), SqlType.fromProto(field.getType()));
    }

    public TypesProto.Field toProto() {
        return TypesProto.Field.newBuilder()
                .setName(name)
                .setType(type.toProto())
                .build();
    }
}

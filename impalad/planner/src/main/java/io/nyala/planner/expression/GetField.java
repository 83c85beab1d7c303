package io.nyala.planner.expression;

import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypePaths;
import java.util.List;

/** A field of a struct, which is NULL if the struct is. It goes by name, so that the struct may lose other fields. */
public record GetField(Expr struct, Field field) implements Expr {
    public static GetField of(Expr struct, String name) {
        return new GetField(struct, TypePaths.member(struct.type(), name).orElseThrow());
    }

    public int index() {
        return struct.type().fields().indexOf(field);
    }

    @Override
    public SqlType type() {
        return field.type();
    }

    @Override
    public List<Expr> operands() {
        return List.of(struct);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
        return of(operands.getFirst(), field.name());
    }
}

package io.nyala.exec.expression;

import io.nyala.columns.Batch;
import io.nyala.columns.FlatVector;
import io.nyala.columns.ListVector;
import io.nyala.columns.StructVector;
import io.nyala.columns.Value;
import io.nyala.columns.Vector;
import io.nyala.columns.VectorBuilder;
import io.nyala.columns.VectorSelector;
import io.nyala.columns.memory.MemoryAccount;
import io.nyala.exec.pipeline.Positions;
import io.nyala.functions.Operators;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypePaths;
import io.nyala.proto.PlanProto;
import io.nyala.proto.PlanProto.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Casts each leaf of a nested value. Only the leaves that a wanted row reaches are cast, since others might fail. */
final class NestedCast implements Node {
    private final Node operand;
    private final Node[] parts;
    private final VectorBuilder elements;
    private final MemoryAccount memory;
    private final VectorSelector flattener = new VectorSelector();
    private final VectorSelector[] partFlatteners;
    private final Scratch scratch = new Scratch();
    private final Scratch lengths = new Scratch();
    private final SqlType type;
    private int[] positions = new int[0];

    /** @param compiler makes the node of a cast that reads the only column of a batch */
    NestedCast(Node operand, SqlType from, SqlType to, Function<Expression, Node> compiler, MemoryAccount memory) {
        this.operand = operand;
        this.type = to;
        this.memory = memory;
        List<SqlType> sources = partsOf(from);
        List<SqlType> targets = partsOf(to);
        parts = new Node[sources.size()];
        Arrays.setAll(parts, i -> compiler.apply(cast(sources.get(i), targets.get(i))));
        partFlatteners = new VectorSelector[parts.length];
        Arrays.setAll(partFlatteners, _ -> new VectorSelector());
        elements = VectorBuilder.of(TypePaths.isCollection(from) ? from.elementType() : SqlType.NULL, memory);
    }

    private static List<SqlType> partsOf(SqlType type) {
        return TypePaths.isCollection(type)
                ? List.of(type.elementType())
                : type.fields().stream().map(Field::type).toList();
    }

    private static Expression cast(SqlType from, SqlType to) {
        Expression value =
                Expression.newBuilder().setType(from.toProto()).setColumn(0).build();
        Expression.Builder cast = Expression.newBuilder().setType(to.toProto());
        if (from.equals(SqlType.NULL)) {
            cast.setLiteral(Value.NULL.toProto());
        } else if (to.isNested()) {
            cast.getNestedBuilder().setKind(PlanProto.NestedCall.Kind.CAST).addArguments(value);
        } else {
            cast.getCallBuilder().setFunction(Operators.CAST).addArguments(value);
        }
        return from.equals(to) ? value : cast.build();
    }

    @Override
    public Vector evaluate(Batch batch, Rows rows) {
        FlatVector value = flattener.flatten(operand.evaluate(batch, rows));
        if (value instanceof ListVector list) {
            return castElements(list, rows);
        }
        StructVector struct = (StructVector) value;
        List<FlatVector> fields = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            fields.add(castPart(i, struct.field(i), rows));
        }
        return new StructVector(fields, struct.nulls(), struct.size());
    }

    private Vector castElements(ListVector list, Rows rows) {
        int[] newStarts = scratch.zeros(list.size());
        int[] newLengths = lengths.zeros(list.size());
        elements.clear();
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.positions()[i];
            newStarts[row] = elements.size();
            newLengths[row] = list.length(row);
            elements.append(list.elements(), list.starts()[row], list.length(row));
        }
        FlatVector cast = elements.size() == 0
                ? VectorBuilder.of(type.elementType()).build()
                : castPart(0, elements.build(), allOf(elements.size()));
        return new ListVector(cast, newStarts, newLengths, list.nulls(), list.size());
    }

    /** The shared list of first rows would keep this many for ever. */
    private Rows allOf(int count) {
        positions = Positions.range(memory.grow(positions, count), 0, count);
        return new Rows(positions, count);
    }

    private FlatVector castPart(int part, FlatVector values, Rows rows) {
        return partFlatteners[part].flatten(
                parts[part].evaluate(new Batch(new Vector[] {values}, values.size()), rows));
    }
}

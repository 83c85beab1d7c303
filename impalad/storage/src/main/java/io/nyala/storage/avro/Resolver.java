package io.nyala.storage.avro;

import static java.util.stream.Collectors.joining;

import io.nyala.metadata.avro.AvroSchemas;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import io.nyala.storage.format.FileColumn;
import io.nyala.storage.rows.ColumnBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds how to read what a file has as what a table wants. The table's type leads the way down, so a recursive schema
 * is no danger. Whatever does not fit is refused only when a query reads it.
 */
final class Resolver {
    private final Scalars scalars;
    private final Deque<String> enclosingRecords = new ArrayDeque<>();

    Resolver(Scalars scalars) {
        this.scalars = scalars;
    }

    /** @param declared what the table's schema has here, if the table has one */
    Reading resolve(Field wanted, @Nullable Schema declared, Schema written) {
        Schema value = AvroSchemas.withoutNull(written);
        Reading reading = resolveValue(wanted, declared == null ? null : AvroSchemas.withoutNull(declared), value);
        return written.isUnion() ? orNull(reading, written.getTypes()) : reading;
    }

    private static Reading orNull(Reading reading, List<Schema> branches) {
        int count = branches.size();
        int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
        return new Reading(reading.column(), (target, context) -> {
            Decoder value = reading.opener().open(target, context);
            return input -> {
                if (input.readIndex(count) == nullBranch) {
                    target.addNull();
                } else {
                    value.decode(input);
                }
            };
        });
    }

    private Reading resolveValue(Field wanted, @Nullable Schema declared, Schema written) {
        String name = wanted.name();
        TypeKind kind = wanted.type().kind();
        Schema alike = declared != null && declared.getType() == written.getType() ? declared : null;
        return switch (written.getType()) {
            case NULL -> Reading.never(FileColumn.of(name, SqlType.NULL));
            case UNION ->
                Reading.refused(
                        name,
                        written.getTypes().stream().map(Schema::getName).collect(joining(",", "the union [", "]")));
            case ARRAY -> {
                if (kind == TypeKind.MAP && isListOfPairs(written)) {
                    List<Schema.Field> pair = written.getElementType().getFields();
                    yield map(
                            wanted,
                            null,
                            pair.getFirst().schema(),
                            pair.getLast().schema());
                }
                yield kind == TypeKind.ARRAY ? array(wanted, alike, written) : Reading.refused(name, "an array");
            }
            case MAP ->
                kind == TypeKind.MAP
                        ? map(wanted, alike, Schema.create(Schema.Type.STRING), written.getValueType())
                        : Reading.refused(name, "a map");
            case RECORD -> record(wanted, alike, written);
            default -> scalars.resolve(wanted, declared, written);
        };
    }

    private Reading record(Field wanted, @Nullable Schema declared, Schema written) {
        if (wanted.type().kind() != TypeKind.STRUCT) {
            boolean isRecursive = enclosingRecords.contains(written.getFullName());
            return Reading.refused(
                    wanted.name(), (isRecursive ? "the recursive record " : "the record ") + written.getName());
        }
        enclosingRecords.push(written.getFullName());
        Reading reading = new RecordFields(this, wanted, declared, written).reading();
        enclosingRecords.pop();
        return reading;
    }

    private Reading array(Field wanted, @Nullable Schema declared, Schema written) {
        Schema items = written.getElementType();
        Reading item =
                resolve(wanted.type().fields().getFirst(), declared == null ? null : declared.getElementType(), items);
        return new Reading(
                FileColumn.nested(wanted.name(), TypeKind.ARRAY, List.of(item.column())),
                (target, context) -> list(target, item.openOrSkip(target.part(0), items, context)));
    }

    /** Iceberg's form of a map whose keys need not be strings. */
    static boolean isListOfPairs(Schema schema) {
        return schema.getType() == Schema.Type.ARRAY
                && AvroSchemas.logicalType(schema).equals("map")
                && schema.getElementType().getType() == Schema.Type.RECORD
                && schema.getElementType().getFields().size() == 2;
    }

    private Reading map(Field wanted, @Nullable Schema declared, Schema keys, Schema values) {
        Reading key = resolve(wanted.type().fields().getFirst(), null, keys);
        Reading value =
                resolve(wanted.type().fields().getLast(), declared == null ? null : declared.getValueType(), values);
        return new Reading(
                FileColumn.nested(wanted.name(), TypeKind.MAP, List.of(key.column(), value.column())),
                (target, context) -> list(
                        target,
                        Skippers.inOrder(List.of(
                                key.openOrSkip(target.part(0), keys, context),
                                value.openOrSkip(target.part(1), values, context)))));
    }

    private static Decoder list(ColumnBuffer target, Decoder element) {
        return input -> {
            long total = 0;
            for (long count = input.readItemCount(); count != 0; count = input.readItemCount()) {
                Skippers.repeat(element, count, input);
                total += count;
            }
            target.addList(total);
        };
    }
}

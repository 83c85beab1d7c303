package io.nyala.planner.logical;

import io.nyala.columns.Value;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.ColumnDescriptor;
import io.nyala.metadata.table.PartitionDescriptor;
import io.nyala.metadata.table.TableDescriptor;
import io.nyala.metadata.type.SqlType;
import io.nyala.planner.expression.Calls;
import io.nyala.planner.expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives the text of a partition's values the types of the table's partition columns. */
public final class PartitionValues {
    private PartitionValues() {}

    public static List<Literal> of(TableDescriptor table, PartitionDescriptor partition) {
        List<Literal> values = new ArrayList<>();
        for (int i = 0; i < table.partitionColumns().size(); i++) {
            ColumnDescriptor column = table.partitionColumns().get(i);
            Optional<String> text = partition.values().get(i);
            Literal value =
                    text.flatMap(present -> parse(present, column.type())).orElse(Literal.nullOf(column.type()));
            if (text.isPresent() && value.isNull()) {
                throw new NyalaException(
                        ErrorCode.INVALID_METADATA,
                        "the partition of %s at %s has %s='%s', which is not a %s"
                                .formatted(
                                        table.name(), partition.location(), column.name(), text.get(), column.type()));
            }
            values.add(value);
        }
        return values;
    }

    private static Optional<Literal> parse(String text, SqlType type) {
        Literal literal = new Literal(Value.ofText(text), SqlType.STRING);
        if (type.equals(SqlType.STRING)) {
            return Optional.of(literal);
        }
        if (type.equals(SqlType.BOOLEAN)) {
            boolean truth = text.equalsIgnoreCase("true");
            return truth || text.equalsIgnoreCase("false") ? Optional.of(Literal.of(truth)) : Optional.empty();
        }
        try {
            return Optional.of(Calls.evaluate(Calls.cast(literal, type)));
        } catch (NyalaException _) {
            return Optional.empty();
        }
    }
}

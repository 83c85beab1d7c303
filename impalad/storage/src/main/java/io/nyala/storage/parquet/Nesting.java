package io.nyala.storage.parquet;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;

/**
 * Where a node lies in the schema, in terms of the levels of the leaves below it.
 *
 * @param definition the definition level from which the node is not NULL
 * @param elements for each repeated node from the root down to this one, the definition level from which it has an
 *     element
 */
record Nesting(int definition, List<Integer> elements) {
    static final Nesting ROOT = new Nesting(0, List.of());

    Nesting child(FieldRepetitionType repetition) {
        return switch (repetition) {
            case REQUIRED -> this;
            case OPTIONAL -> new Nesting(definition + 1, elements);
            case REPEATED ->
                new Nesting(
                        definition + 1,
                        Stream.concat(elements.stream(), Stream.of(definition + 1))
                                .toList());
        };
    }

    /** The highest repetition level with which a new value of the node can start. */
    int repetition() {
        return elements.size();
    }

    /** The definition level from which the node has a value, if only NULL. Below it, a list around it is empty. */
    int existence() {
        return elements.isEmpty() ? 0 : elements.getLast();
    }
}

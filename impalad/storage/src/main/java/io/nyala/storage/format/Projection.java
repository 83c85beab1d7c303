package io.nyala.storage.format;

import java.util.List;

/**
 * A column of a file or a part of one, and what is wanted of its own parts.
 *
 * @param index a position among the file's columns, or among the {@link FileColumn#parts} of its parent
 * @param parts none for a scalar, or if only the NULLs and lengths of a nested value are wanted
 */
public record Projection(int index, List<Projection> parts) {
    public Projection {
        parts = List.copyOf(parts);
    }
}

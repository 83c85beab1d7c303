package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;
import java.util.Optional;

/** One entry of a select list. */
public sealed interface SelectItem {
    /** {@code *}, {@code t.*} or {@code db.t.*}. */
    record Star(List<String> qualifier, Position position) implements SelectItem {}

    record Single(Expression expression, Optional<Identifier> alias) implements SelectItem {}
}

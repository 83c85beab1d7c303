package io.nyala.sql.tree;

import io.nyala.metadata.error.Position;
import java.util.List;

/** One item of GROUP BY. Each stands for some grouping sets, and the clause for all their combinations. */
public sealed interface GroupingElement {
    Position position();

    /** One expression, or any number in parentheses. */
    record Keys(List<Expression> keys, Position position) implements GroupingElement {}

    record Rollup(List<Keys> items, Position position) implements GroupingElement {}

    record Cube(List<Keys> items, Position position) implements GroupingElement {}

    /** @param declared the keys that Hive's form lists before GROUPING SETS */
    record Sets(List<Expression> declared, List<GroupingElement> elements, Position position)
            implements GroupingElement {}
}

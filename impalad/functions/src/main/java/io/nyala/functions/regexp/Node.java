package io.nyala.functions.regexp;

import java.util.List;

/** A part of a parsed pattern. */
sealed interface Node {
    int UNBOUNDED = -1;

    /** Any one of these characters. */
    record OneOf(CodeSet set) implements Node {}

    /** Nothing, at a place that has one of the properties of {@link Place}. */
    record Anchor(int property) implements Node {}

    record Sequence(List<Node> parts) implements Node {}

    record Choice(List<Node> options) implements Node {}

    record Group(int number, Node body) implements Node {}

    record Repeat(Node body, int min, int max, boolean greedy) implements Node {}
}

package io.nyala.planner.logical;

import java.util.Optional;

/** Which rows a join puts out. A cross join is an inner join without conditions. */
public enum JoinKind {
    INNER,
    LEFT_OUTER,
    RIGHT_OUTER,
    FULL_OUTER,
    LEFT_SEMI,
    LEFT_ANTI,
    RIGHT_SEMI,
    RIGHT_ANTI,
    /** Every left row once, with a mark that says whether it has a match. */
    LEFT_MARK,
    /** LEFT_OUTER, but a left row with two matches fails the query. */
    LEFT_SINGLE,
    /** NOT IN. Its only condition is the equality of a left and a right column. */
    NULL_AWARE_ANTI,
    /** LEFT_MARK with the three-valued mark of IN. Its only condition is the equality of a left and a right column. */
    NULL_AWARE_MARK;

    public boolean outputsLeft() {
        return this != RIGHT_SEMI && this != RIGHT_ANTI;
    }

    public boolean outputsRight() {
        return this == INNER || this == LEFT_OUTER || this == LEFT_SINGLE || isDrivenByRight();
    }

    /** Whether a left row without a match can come out. */
    public boolean keepsUnmatchedLeft() {
        return this != INNER && this != RIGHT_OUTER && this != LEFT_SEMI && outputsLeft();
    }

    /** Whether a right row without a match can come out. */
    public boolean keepsUnmatchedRight() {
        return this == RIGHT_OUTER || this == FULL_OUTER || this == RIGHT_ANTI;
    }

    /** Whether rows can come out with NULLs in place of a left row. */
    public boolean padsLeft() {
        return this == RIGHT_OUTER || this == FULL_OUTER;
    }

    /** Whether rows can come out with NULLs in place of a right row. */
    public boolean padsRight() {
        return this == LEFT_OUTER || this == LEFT_SINGLE || this == FULL_OUTER;
    }

    /** Whether the fate of a right row depends on all left rows, so that no two hosts may hold it. */
    public boolean isDrivenByRight() {
        return keepsUnmatchedRight() || this == RIGHT_SEMI;
    }

    public boolean isNullAware() {
        return this == NULL_AWARE_ANTI || this == NULL_AWARE_MARK;
    }

    /** The kind that gives the same rows with the inputs exchanged, if there is one. */
    public Optional<JoinKind> mirror() {
        return switch (this) {
            case INNER, FULL_OUTER -> Optional.of(this);
            case LEFT_OUTER -> Optional.of(RIGHT_OUTER);
            case RIGHT_OUTER -> Optional.of(LEFT_OUTER);
            case LEFT_SEMI -> Optional.of(RIGHT_SEMI);
            case RIGHT_SEMI -> Optional.of(LEFT_SEMI);
            case LEFT_ANTI -> Optional.of(RIGHT_ANTI);
            case RIGHT_ANTI -> Optional.of(LEFT_ANTI);
            case LEFT_MARK, LEFT_SINGLE, NULL_AWARE_ANTI, NULL_AWARE_MARK -> Optional.empty();
        };
    }
}

package io.nyala.functions.aggregate;

/**
 * The group of each row of a batch.
 *
 * @param groupCount how many groups there are. Each one that is new since the last batch has a row in this one
 */
public record Groups(int[] ids, int rows, int groupCount) {
    /** Whether all rows are in group 0, so that a loop can keep its state in a register. */
    boolean isSingle() {
        return groupCount == 1;
    }
}

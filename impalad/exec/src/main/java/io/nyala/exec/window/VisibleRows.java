package io.nyala.exec.window;

/** The rows that a call sees, numbered from 0. IGNORE NULLS and DISTINCT hide some, so frames stay ranges of the rest. */
interface VisibleRows {
    int size();

    /** How many visible rows come before a row. */
    int before(int row);

    /** The row that has this number among the visible ones. */
    int row(int number);
}

package io.nyala.columns.memory;

/** What holds memory that it can give back at any time, on any thread, by moving rows to a disk. */
public interface Reclaimable {
    /** Releases at least so many bytes, or else all that it has. Throws if there is no room on the disks. */
    void reclaim(long bytes);

    /** Its tracker has been closed, so nobody wants its rows any more. */
    void discard();
}

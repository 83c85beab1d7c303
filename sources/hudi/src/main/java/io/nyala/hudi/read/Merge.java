package io.nyala.hudi.read;

import io.nyala.hudi.Commits;
import io.nyala.storage.format.FileFooter;
import java.util.BitSet;
import java.util.Map;

/**
 * What the logs of a file group do to it. It never changes, and scans share it.
 *
 * @param superseded the positions of the base file's rows that the logs update or delete
 * @param logRows those that the logs bring
 * @param writes whether the snapshot showed each write that the logs have blocks of
 */
record Merge(BitSet superseded, FileFooter logRows, Map<String, Boolean> writes) {
    boolean holdsFor(Commits commits) {
        return writes.entrySet().stream().allMatch(write -> commits.shows(write.getKey()) == write.getValue());
    }

    long retainedBytes() {
        return superseded.size() / Byte.SIZE + logRows.retainedBytes();
    }
}

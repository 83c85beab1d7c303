package io.nyala.hudi.catalog;

import static java.util.Objects.requireNonNullElse;

import io.nyala.hudi.Commits;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hudi.common.model.HoodieCommitMetadata;
import org.apache.hudi.common.model.HoodieWriteStat;
import org.apache.hudi.common.table.timeline.HoodieInstant;

/**
 * Tells whether listings have all the files of their snapshot. A listing cannot show what Hudi's cleaner has removed.
 * But the cleaner removes only what a later write has superseded, and each write records what it built on.
 */
final class Retention {
    private Retention() {}

    /** @param now a timeline that was read after the listings */
    static boolean isWhole(Map<String, List<Slice>> listed, Commits shown, Timeline now) throws IOException {
        if (!shown.isContinuedBy(now.commits())) {
            return false;
        }
        Map<String, Map<String, String>> instants = new HashMap<>();
        listed.forEach((partition, slices) ->
                instants.put(partition, slices.stream().collect(Collectors.toMap(Slice::fileGroup, Slice::instant))));
        Set<List<String>> touched = new HashSet<>();
        for (HoodieInstant write : now.completedWrites()) {
            if (!shown.shows(write.requestedTime()) && !hasAllBelow(now.metadata(write), instants, touched, shown)) {
                return false;
            }
        }
        return true;
    }

    /** @param touched the file groups that the writes since the snapshot have met so far, each after its partition */
    private static boolean hasAllBelow(
            HoodieCommitMetadata write,
            Map<String, Map<String, String>> instants,
            Set<List<String>> touched,
            Commits shown) {
        for (var partition : instants.entrySet()) {
            Map<String, String> found = partition.getValue();
            for (HoodieWriteStat file : write.getPartitionToWriteStats().getOrDefault(partition.getKey(), List.of())) {
                String builtOn = requireNonNullElse(file.getPrevCommit(), HoodieWriteStat.NULL_COMMIT);
                boolean isFirst = touched.add(List.of(partition.getKey(), file.getFileId()));
                // From version 8 on a write to a log names only itself, so its counts must tell that the group had
                // rows.
                if (isFirst
                        && file.getNumUpdateWrites() + file.getNumDeletes() > 0
                        && !found.containsKey(file.getFileId())) {
                    return false;
                }
                if (builtOn.matches("\\d+")
                        && shown.shows(builtOn)
                        && found.getOrDefault(file.getFileId(), "").compareTo(builtOn) < 0) {
                    return false;
                }
            }
            for (String group : Timeline.replaced(write).getOrDefault(partition.getKey(), List.of())) {
                if (touched.add(List.of(partition.getKey(), group)) && !found.containsKey(group)) {
                    return false;
                }
            }
        }
        return true;
    }
}

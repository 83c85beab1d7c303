package io.nyala.hudi;

import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hudi.common.table.HoodieTableMetaClient;
import org.apache.hudi.common.table.timeline.HoodieInstant;
import org.apache.hudi.common.table.timeline.HoodieTimeline;

/**
 * The writes that a snapshot shows. Hudi names each by the instant at which it was asked for, and instants sort as text.
 *
 * @param completed those on the active timeline
 * @param unfinished those on it that are not complete
 * @param archivedBefore writes before this may have left the active timeline, which only complete ones do
 */
public record Commits(NavigableSet<String> completed, Set<String> unfinished, String archivedBefore) {
    public static Commits of(HoodieTableMetaClient table) {
        HoodieTimeline writes = table.getActiveTimeline().getWriteTimeline();
        HoodieTimeline done = writes.filterCompletedInstants();
        return new Commits(
                instants(done),
                instants(writes.filter(instant -> !instant.isCompleted())),
                archivedBefore(table, instants(done)));
    }

    /** A savepoint keeps its commit on the timeline, where later ones may have been archived all the same. */
    private static String archivedBefore(HoodieTableMetaClient table, NavigableSet<String> completed) {
        if (completed.isEmpty()) {
            return "";
        }
        String first = completed.first();
        Set<String> saved = instants(table.getActiveTimeline().getSavePointTimeline());
        boolean hasGap = saved.contains(first)
                && !table.getArchivedTimeline(first, /* useCache= */ false)
                        .getWriteTimeline()
                        .findInstantsAfter(first)
                        .empty();
        return hasGap
                ? completed.stream()
                        .filter(instant -> !saved.contains(instant))
                        .findFirst()
                        .orElse(completed.last())
                : first;
    }

    private static NavigableSet<String> instants(HoodieTimeline timeline) {
        return timeline.getInstantsAsStream()
                .map(HoodieInstant::requestedTime)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public boolean shows(String instant) {
        return completed.contains(instant) || (instant.compareTo(archivedBefore) < 0 && !unfinished.contains(instant));
    }

    /** Whether a later timeline has undone none of these writes, and still lists all the others. */
    public boolean isContinuedBy(Commits later) {
        return !completed.isEmpty()
                && later.completed.contains(last())
                && later.archivedBefore.compareTo(last()) <= 0
                && completed.stream().allMatch(later::shows)
                && unfinished.stream()
                        .allMatch(instant ->
                                later.unfinished.contains(instant) || instant.compareTo(later.archivedBefore) >= 0);
    }

    /** Empty if nothing has been committed. */
    public String last() {
        return completed.isEmpty() ? "" : completed.last();
    }

    /** @param instant no earlier than {@link #archivedBefore} */
    public Commits upTo(String instant) {
        return new Commits(new TreeSet<>(completed.headSet(instant, true)), unfinished, archivedBefore);
    }
}

package io.nyala.catalogd.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.catalogd.write.Faults.Kind;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.WriteLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fails the Nth file-system or metastore call of a write, on a real metastore and real files. An INSERT OVERWRITE is
 * tried with every N and the other writes with some, and the kinds of fault take turns. {@code -Dnyala.faults=all}, or
 * the names of some scenarios, tries every N with every kind.
 */
@Timeout(1800)
@Tag("slow")
class CommitFaultsTest {
    private static final List<String> IN_FULL =
            List.of(System.getProperty("nyala.faults", "").split(",", -1));
    private static final Set<Scenario> INSERT_OVERWRITES = Set.of(Scenario.OVERWRITE, Scenario.OVERWRITE_PARTITIONS);
    private static final int SAMPLE_STEP = 11;

    private final MetastoreLink link = new MetastoreLink(/* isOnlyWriter= */ true);

    @AutoClose
    private final Site site = new Site("here:26000", FaultyFileSystem::through, link);

    /** Another cluster, which may change nothing. */
    @AutoClose
    private final Site reader = new Site("there:26000", FaultyFileSystem::through, link);

    @TempDir
    private Path root;

    private Scenario scenario;
    private TestTable table;
    private List<String> oldFiles;
    private List<String> newFiles;

    private static boolean isInFull(Scenario scenario) {
        return IN_FULL.contains("all") || IN_FULL.contains(scenario.name());
    }

    /** Runs the write once without a fault, and returns the calls that it made. */
    private List<String> rehearse(Scenario chosen) {
        scenario = chosen;
        reader.faults.refuse(call -> !call.startsWith("read:") && !call.startsWith("metastore: get_"));
        table = scenario.create(site.metastore, root);
        oldFiles = table.onDisk();
        site.faults.clear();
        // Only a client's first write asks the metastore for its version.
        site.write(table, scenario.write(table));
        scenario.reset(site.metastore, table);
        site.faults.clear();
        site.write(table, scenario.write(table));
        List<String> calls = site.faults.calls();
        assertThat(table.rows(site)).isEqualTo(scenario.newRows());
        newFiles = table.onDisk();
        assertThat(newFiles).noneMatch(entry -> entry.contains(WriteLayout.WRITES_DIRECTORY));
        scenario.reset(site.metastore, table);
        return calls;
    }

    @Test
    void overwrittenPartitionsHoldTheirOldRowsOrTheirNewOnes() throws IOException {
        aTableHoldsItsOldRowsOrItsNewOnesWhicheverCallFails(Scenario.OVERWRITE_PARTITIONS);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OVERWRITE_PARTITIONS")
    void aTableHoldsItsOldRowsOrItsNewOnesWhicheverCallFails(Scenario chosen) throws IOException {
        List<String> names = rehearse(chosen);
        int calls = names.size();
        int step = isInFull(chosen) || INSERT_OVERWRITES.contains(chosen) ? 1 : SAMPLE_STEP;
        List<Kind> kinds = List.of(Kind.values());
        List<Boolean> outcomes = new ArrayList<>();
        for (int call = calls; call > 0; call -= step) {
            // Only a fault in one of these leaves a new partition to be undone, and not every kind of fault does.
            boolean isDecisive = names.get(call - 1).matches("metastore: add_partitions.*|.*copy to.*\\.committed");
            for (Kind kind : isInFull(chosen) || isDecisive ? kinds : List.of(kinds.get(call % kinds.size()))) {
                outcomes.add(writeWithFault(call, kind));
            }
        }
        assertThat(outcomes).contains(true, false);
        System.out.printf(
                "%s makes %d calls. Of %d faults, %d left the new rows%n",
                chosen, calls, outcomes.size(), Collections.frequency(outcomes, true));
    }

    /** Returns whether the table got its new rows. */
    private boolean writeWithFault(int call, Kind kind) throws IOException {
        site.faults.failCall(call, kind);
        boolean succeeded = site.tryWrite(table, scenario.write(table));
        assertThat(site.faults.hasFired()).as("call %d is made", call).isTrue();
        String fault =
                "%s at call %d, %s".formatted(kind, call, site.faults.calls().get(call - 1));
        if (kind == Kind.CRASH) {
            site.restart();
        }
        boolean isNew = checkRecovery(fault, /* alsoReadOnly= */ kind == Kind.CRASH);
        // Only a crash may leave the client without the good news.
        assertThat(succeeded).as("success after " + fault).isIn(isNew, isNew && kind != Kind.CRASH);
        return isNew;
    }

    @ParameterizedTest
    @MethodSource("recoveries")
    void aRecoveryThatFailsIsTakenUpByTheNext(Scenario chosen, boolean afterCommit, Kind kind) throws IOException {
        rehearse(chosen);
        boolean fired = true;
        for (int call = 1; fired; call += isInFull(chosen) ? 1 : SAMPLE_STEP) {
            site.faults.refuse(name -> site.faults.hasFired()
                    || (afterCommit ? name.matches(".*unlink.*\\.prepared") : name.matches(".*copy to.*\\.committed")));
            assertThat(site.tryWrite(table, scenario.write(table))).isFalse();
            site.restart();
            site.faults.failCall(call, kind);
            try {
                assertThat(table.rows(site)).isEqualTo(afterCommit ? scenario.newRows() : scenario.oldRows());
            } catch (NyalaException e) {
                assertThat(site.faults.hasFired()).as(e.getMessage()).isTrue();
            }
            fired = site.faults.hasFired();
            site.restart();
            assertThat(checkRecovery("call " + call + " of the recovery", /* alsoReadOnly= */ false))
                    .isEqualTo(afterCommit);
        }
    }

    static Stream<Arguments> recoveries() {
        List<Arguments> cases = new ArrayList<>();
        for (Scenario scenario : Scenario.values()) {
            if (isInFull(scenario) || scenario == Scenario.LOAD_OVERWRITE) {
                // A call that fails without effect stops a recovery as a crash does.
                for (Kind kind : isInFull(scenario) ? List.of(Kind.CRASH, Kind.AFTER) : List.of(Kind.CRASH)) {
                    cases.add(Arguments.of(scenario, false, kind));
                    cases.add(Arguments.of(scenario, true, kind));
                }
            }
        }
        return cases.stream();
    }

    @ParameterizedTest
    @EnumSource(names = {"OVERWRITE_PARTITIONS", "CREATE_AS_SELECT"})
    void anotherClusterSeesTheOldRowsAndThenTheNewAndHarmsNothing(Scenario chosen) {
        rehearse(chosen);
        reader.faults.clear();
        List<List<String>> seen = new ArrayList<>();
        site.faults.beforeEachCall((name, _) -> {
            // Calls on data files run side by side, and would change them under a reader that takes them one by one.
            if (name.matches("metastore: (?!get_).*|change: .*/[-0-9a-f]{36}\\.\\w+")) {
                List<String> rows = table.rows(reader);
                if (seen.isEmpty() || !seen.getLast().equals(rows)) {
                    seen.add(rows);
                }
            }
        });

        site.write(table, scenario.write(table));

        assertThat(seen).containsExactly(scenario.oldRows(), scenario.newRows());
    }

    /** Returns whether the table has its new rows, and leaves it with its old ones. */
    private boolean checkRecovery(String fault, boolean alsoReadOnly) throws IOException {
        site.faults.clear();
        List<String> unrecovered = alsoReadOnly ? table.rows(reader) : List.of();
        List<String> rows = table.rows(site);
        assertThat(rows).as("the rows after " + fault).isIn(scenario.oldRows(), scenario.newRows());
        if (alsoReadOnly) {
            assertThat(unrecovered)
                    .as("what a reader sees before the recovery from " + fault)
                    .isEqualTo(rows);
        }
        boolean isNew = rows.equals(scenario.newRows());
        if (rows.contains(TestTable.ABSENT)) {
            // Without a table, the next access to its directory is the next try to create it.
            site.writes().end(site.begin(table, scenario.write(table)).getWrite());
        } else {
            assertThat(table.onDisk().stream().filter(entry -> !entry.contains(WriteLayout.WRITES_DIRECTORY)))
                    .as("what other engines see after " + fault)
                    .isEqualTo(isNew ? newFiles : oldFiles);
        }
        table.expireLeases();
        site.writes().sweep();
        assertThat(table.onDisk().stream().filter(entry -> !entry.matches("t/(\\.nyala_writes/)?")))
                .as("what is left after " + fault)
                .isEqualTo((isNew ? newFiles : oldFiles)
                        .stream().filter(entry -> !entry.equals("t/")).toList());
        if (isNew) {
            scenario.reset(site.metastore, table);
        } else {
            FileUtil.fullyDelete(
                    table.directory.resolve(WriteLayout.WRITES_DIRECTORY).toFile());
        }
        return isNew;
    }
}

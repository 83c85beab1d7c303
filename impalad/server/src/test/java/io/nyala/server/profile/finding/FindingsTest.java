package io.nyala.server.profile.finding;

import static io.nyala.server.profile.NodeReport.Trait.BROADCAST;
import static io.nyala.server.profile.NodeReport.Trait.ESTIMATED;
import static io.nyala.server.profile.NodeReport.Trait.JOIN;
import static io.nyala.server.profile.NodeReport.Trait.MAY_SKIP_ROWS;
import static io.nyala.server.profile.NodeReport.Trait.SHUFFLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.server.profile.Finding;
import io.nyala.server.profile.NodeReport.Scanned;
import io.nyala.server.profile.NodeReport.Store;
import io.nyala.server.profile.Phase;
import io.nyala.server.profile.QueryStatus;
import io.nyala.server.profile.Reports;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FindingsTest {
    private static final long MB = 1 << 20;
    private static final Scanned MEASURED = new Scanned("db.t", Store.FILE_SYSTEM, 1, 4, 400 * MB, true);
    private static final Scanned UNMEASURED = new Scanned("db.u", Store.FILE_SYSTEM, 1, 4, 400 * MB, false);

    @Test
    void skewOfAShuffle() {
        assertThat(only(new Node(0, SHUFFLE).rows(50_000, 900_000, 50_000)))
                .startsWith("SKEW 00:OP gave 90.00% of its 1.00M rows to one of 3 hosts, h1.");

        assertThat(found(new Node(0, SHUFFLE).rows(250_000, 500_000, 250_000))).isEmpty();
        assertThat(found(new Node(0, SHUFFLE).rows(9_000, 0, 0))).isEmpty();
        assertThat(found(new Node(0, SHUFFLE).rows(900_000))).isEmpty();
        assertThat(found(new Node(0, BROADCAST).rows(900_000, 0, 0))).isEmpty();
    }

    @Test
    void skewOfAScanCountsOnlyIfItTakesTime() {
        assertThat(only(new Node(0)
                        .scanning(MEASURED)
                        .host(1, 4, Map.of("RowsRead", 5_000_000L))
                        .rows(0)))
                .contains(
                        "SKEW 00:OP left 100.00% of its 5.00M rows to one of 2 hosts, h0, which took 4.00s",
                        "files of like size");

        assertThat(found(new Node(0)
                        .scanning(MEASURED)
                        .host(1, 0, Map.of("RowsRead", 5_000_000L))
                        .rows(0)))
                .isEmpty();
    }

    @Test
    void spilling() {
        Node join = new Node(0, JOIN).from(1, 2).host(0, 0, Map.of("SpilledBytes", 300 * MB));
        assertThat(only(join, new Node(1), new Node(2, BROADCAST)))
                .contains("SPILLING 00:OP wrote 300.00 MB", "Raise MEM_LIMIT, which is 1.00 GB", "+SHUFFLE");
        assertThat(only(join, new Node(1), new Node(2, SHUFFLE))).doesNotContain("+SHUFFLE");

        assertThat(found(new Node(0).host(0, 0, Map.of("SpilledBytes", 4096L)))).isEmpty();
    }

    @Test
    void onlyTheFirstOfAChainOfBadEstimatesIsNamed() {
        assertThat(only(
                        new Node(0, ESTIMATED).from(1).expecting(10).rows(900_000),
                        new Node(1, ESTIMATED)
                                .scanning(UNMEASURED)
                                .expecting(100)
                                .rows(500_000, 500_000)))
                .contains(
                        "BAD_ESTIMATE 01:OP put out 1.00M rows, and the planner expected 100.",
                        "COMPUTE STATS on db.u.");

        assertThat(found(new Node(0, ESTIMATED).expecting(200_000).rows(1_000_000)))
                .isEmpty();
        assertThat(found(new Node(0, ESTIMATED).expecting(1).rows(5000))).isEmpty();
        assertThat(found(new Node(0).expecting(1).rows(1_000_000))).isEmpty();
    }

    @Test
    void tooFewRowsAreABadEstimateOnlyIfNothingCutThemShort() {
        Map<String, Long> whole = Map.of("RangeBytes", 9L, "RangeDoneBytes", 9L);
        assertThat(only(new Node(0, ESTIMATED)
                        .scanning(MEASURED)
                        .expecting(1_000_000)
                        .host(3, 0, whole)))
                .contains("put out 3 rows", "If db.t changed since COMPUTE STATS");

        assertThat(found(new Node(0, ESTIMATED, MAY_SKIP_ROWS)
                        .expecting(1_000_000)
                        .host(3, 0, whole)))
                .isEmpty();
        assertThat(found(new Node(0, ESTIMATED).expecting(1_000_000).host(3, 0, Map.of("RangeBytes", 9L))))
                .isEmpty();
    }

    @Test
    void anExplodingJoinCountsABroadcastRowOnce() {
        Node right = new Node(2, BROADCAST).rows(100_000, 100_000, 100_000);
        assertThat(only(new Node(0, JOIN).from(1, 2).rows(2_000_000), new Node(1).rows(1000), right))
                .startsWith("EXPLODING_JOIN 00:OP made 2.00M rows of 1.00K and 100.00K.");

        assertThat(found(new Node(0, JOIN).from(1, 2).rows(2_000_000), new Node(1).rows(1_000_000), right))
                .isEmpty();
    }

    @Test
    void smallFiles() {
        assertThat(only(opening(500, new Scanned("db.t", Store.OBJECTS, 2, 500, 500 * MB, true))))
                .contains("SMALL_FILES 00:OP has 500 files of 1.00 MB on average, in 2 partitions.", "Compact");
        assertThat(only(opening(500, new Scanned("db.t", Store.OBJECTS, 500, 500, MB, true))))
                .contains("coarser");

        assertThat(found(opening(500, new Scanned("db.t", Store.OBJECTS, 1, 500, 50_000 * MB, true))))
                .isEmpty();
        assertThat(found(opening(500, new Scanned("db.t", Store.SERVER, 500, 500, MB, true))))
                .isEmpty();
        assertThat(found(opening(3, new Scanned("db.t", Store.OBJECTS, 500, 500, MB, true))))
                .isEmpty();
    }

    @Test
    void remoteReads() {
        assertThat(only(reading(Store.FILE_SYSTEM, 400, 100, 0)))
                .contains("REMOTE_READS 00:OP read 300.00 MB of its 400.00 MB", "DataNode");
        assertThat(only(reading(Store.OBJECTS, 400, 0, 100))).contains("100.00 MB from the data cache", "--data_cache");

        assertThat(found(reading(Store.FILE_SYSTEM, 400, 380, 0))).isEmpty();
        assertThat(found(reading(Store.OBJECTS, 400, 0, 400))).isEmpty();
        assertThat(found(reading(Store.OBJECTS, 2, 0, 0))).isEmpty();
    }

    @Test
    void waiting() {
        assertThat(waits(4, 6, 6))
                .map(Finding::observation)
                .containsExactly(
                        "The statement waited 4.00s of its 10.00s in the pool etl: it is full.",
                        "The statement spent 6.00s of its 10.00s on planning.",
                        "The statement waited 6.00s of its 10.00s for its client, which fetched 7 rows.");

        assertThat(waits(2, 4, 4)).isEmpty();
    }

    private static List<Finding> waits(int queue, int planning, int client) {
        return Findings.of(Reports.of(
                Optional.empty(),
                Optional.of(new QueryStatus.Admission("etl", "g", 0, Duration.ofSeconds(queue), "it is full")),
                List.of(new Phase(Phase.Kind.PLANNING, Duration.ZERO, Duration.ofSeconds(planning))),
                Duration.ofSeconds(client)));
    }

    private static Node opening(long ranges, Scanned scanned) {
        return new Node(0).scanning(scanned).host(0, 0, Map.of("FileRangesOpened", ranges));
    }

    private static Node reading(Store store, long all, long local, long cached) {
        return new Node(0)
                .scanning(new Scanned("db.t", store, 1, 4, all * MB, true))
                .host(
                        0,
                        0,
                        Map.of("ReadBytes", all * MB, "LocalReadBytes", local * MB, "DataCacheHitBytes", cached * MB));
    }

    private static List<Finding> found(Node... nodes) {
        return Findings.of(Reports.of(Node.plan(nodes)));
    }

    private static String only(Node... nodes) {
        List<Finding> findings = found(nodes);
        assertThat(findings).hasSize(1);
        Finding finding = findings.getFirst();
        return finding.kind() + " " + finding.observation() + " " + finding.advice();
    }
}

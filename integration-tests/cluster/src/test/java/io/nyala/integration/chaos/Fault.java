package io.nyala.integration.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.deploy.minicluster.Polling;
import io.nyala.integration.HeavyQuery;
import io.nyala.integration.Watch;
import io.nyala.shell.client.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** @param peer the other end of a cut between two, which other kinds leave alone */
record Fault(Kind kind, Server victim, Server peer) {
    private static final int STATUS_AFTER_SIGKILL = 128 + 9;

    enum Kind {
        KILL,
        FREEZE,
        CUT_OFF,
        CUT_BETWEEN_TWO,
        DELAY,
        FULL_DISK
    }

    /** Fails unless the fault has really struck. */
    void strike(SpreadCluster cluster) throws Exception {
        switch (kind) {
            case KILL -> assertThat(victim.kill()).isEqualTo(STATUS_AFTER_SIGKILL);
            case FREEZE -> {
                victim.setFrozen(true);
                assertThat(Polling.until(Watch.PATIENCE, victim::isFrozen)).isTrue();
            }
            case CUT_OFF -> {
                victim.host().setCutOff(true);
                assertThat(victim.host().reaches(peer.host(), Server.WEB_PORT)).isFalse();
            }
            case CUT_BETWEEN_TWO -> {
                victim.host().setCutFrom(peer.host(), true);
                assertThat(victim.host().reaches(peer.host(), Server.WEB_PORT)).isFalse();
            }
            case DELAY -> {
                victim.host().setDelayed(true);
                victim.gauge("a page that is larger than the burst");
                assertThat(victim.host().hasDelayedPackets()).isTrue();
            }
            case FULL_DISK -> fillScratch(cluster);
        }
    }

    private static void fillScratch(SpreadCluster cluster) throws Exception {
        try (OutputStream out = Files.newOutputStream(filler(cluster));
                Session session = Session.open(cluster.coordinators.getFirst().endpoint())) {
            session.execute("set FORCE_SPILLING=true");
            // Running queries give space back.
            assertThatThrownBy(() -> {
                        for (int attempt = 0; attempt < 5; attempt++) {
                            fill(out);
                            session.execute(HeavyQuery.ALL.getFirst().sql());
                        }
                    })
                    .hasMessageContainingAll("SCRATCH_FAILED", cluster.scratch.toString());
        }
    }

    private static void fill(OutputStream out) {
        assertThatThrownBy(() -> {
                    byte[] block = new byte[1 << 20];
                    while (true) {
                        out.write(block);
                    }
                })
                .hasMessageContaining("No space left");
    }

    private static Path filler(SpreadCluster cluster) {
        return cluster.scratch.resolve("filler");
    }

    /** Whether, if it lasts, the standby catalogd must take over. */
    boolean endsATerm(SpreadCluster cluster) {
        return cluster.catalogs.contains(victim)
                && List.of(Kind.KILL, Kind.FREEZE, Kind.CUT_OFF).contains(kind);
    }

    void heal(SpreadCluster cluster) throws IOException {
        switch (kind) {
            case KILL -> victim.start();
            case FREEZE -> victim.setFrozen(false);
            case CUT_OFF -> victim.host().setCutOff(false);
            case CUT_BETWEEN_TWO -> victim.host().setCutFrom(peer.host(), false);
            case DELAY -> victim.host().setDelayed(false);
            case FULL_DISK -> Files.delete(filler(cluster));
        }
        victim.awaitHealth();
        // The probe that failed during a cut must be one that can succeed.
        assertThat(Polling.until(Watch.PATIENCE, () -> victim.host().reaches(peer.host(), Server.WEB_PORT)))
                .isTrue();
    }

    @Override
    public String toString() {
        return switch (kind) {
            case FULL_DISK -> kind.name();
            case CUT_BETWEEN_TWO -> kind + " " + victim + " and " + peer;
            default -> kind + " " + victim;
        };
    }
}

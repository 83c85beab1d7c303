package io.nyala.server.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.security.Identity;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;
import io.nyala.server.audit.AuditLog;
import io.nyala.server.profile.Phase;
import io.nyala.server.profile.ProfileJson;
import io.nyala.server.profile.QueryReport;
import io.nyala.server.profile.QueryStatus.State;
import io.nyala.server.session.QueryOptions;
import io.nyala.server.session.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QueryLogTest {
    private static final Session SESSION =
            new Session(new Identity("ann", "hue", Identity.Mechanism.LDAP, "10.0.0.1:5"), "db", QueryOptions.DEFAULTS);

    private final MeterRegistry metrics = new SimpleMeterRegistry();

    @Test
    void aStatementRunsUntilItsFirstEnd() {
        QueryLog log = log(10, 1 << 20);
        Recorder recorder = begin(log, "select 1");
        Trace trace = recorder.trace();
        List<NyalaException> stops = new ArrayList<>();
        recorder.parsed("QUERY");
        recorder.running(List::of, stops::add);
        recorder.settled(/* awaitsFetches= */ true);
        recorder.fetched(3);

        assertThat(log.running()).containsExactly(trace);
        assertThat(trace.status().state()).isEqualTo(State.FETCHING);
        assertThat(metrics.get("statements.active")
                        .tag("state", "fetching")
                        .gauge()
                        .value())
                .isEqualTo(1);
        trace.cancel(new NyalaException(ErrorCode.CANCELLED, "enough"));
        recorder.fail(stops.getFirst());
        recorder.finish();
        recorder.fetched(4);
        trace.cancel(new NyalaException(ErrorCode.CANCELLED, "again"));

        assertThat(stops).hasSize(1);
        assertThat(log.running()).isEmpty();
        assertThat(log.find(trace.id())).contains(trace);
        assertThat(trace.status().state()).isEqualTo(State.CANCELLED);
        assertThat(trace.status().rowsFetched()).isEqualTo(3);
        assertThat(trace.status().submission().impersonator()).contains("hue");
        assertThat(trace.report().phases())
                .map(Phase::kind)
                .containsExactly(Phase.Kind.PARSING, Phase.Kind.CATALOG, Phase.Kind.FETCHING);
        assertThat(trace.report().phases().getLast().end())
                .isEqualTo(trace.status().elapsed());
        assertThat(metrics.get("statements.ended")
                        .tag("outcome", "cancelled")
                        .counter()
                        .count())
                .isEqualTo(1);
        assertThat(metrics.get("statements.ended")
                        .tag("outcome", "finished")
                        .counter()
                        .count())
                .isZero();
    }

    @Test
    void keepsTheLatestWithinItsCount() {
        QueryLog log = log(2, 1 << 20);
        Recorder running = begin(log, "long");
        List.of("a", "b", "c").forEach(sql -> begin(log, sql).finish());

        assertThat(sqlOf(log)).containsExactly("c", "b");
        assertThat(log.running()).containsExactly(running.trace());
    }

    @Test
    void keepsTheLatestWithinItsBytesAndGivesNoneUpForOneThatCannotFit() {
        QueryLog log = log(100, 100_000);
        Stream.of("a", "b", "c")
                .forEach(letter -> begin(log, letter.repeat(20_000)).finish());
        begin(log, "d".repeat(60_000)).finish();

        assertThat(sqlOf(log)).map(sql -> sql.charAt(0)).containsExactly('c', 'b');
        assertThat(metrics.get("query.log.bytes").gauge().value()).isBetween(80_000.0, 100_000.0);
    }

    @Test
    void aHugeStatementIsCut() {
        assertThat(begin(log(1, 1 << 20), "x".repeat(1_000_000))
                        .trace()
                        .status()
                        .submission()
                        .sql())
                .hasSizeLessThan(270_000)
                .endsWith("more characters)");
    }

    @Test
    void aStatementThatDoesNotParseIsKeptWithoutItsSecrets() {
        QueryLog log = log(10, 1 << 20);
        NyalaException error = new NyalaException(ErrorCode.SYNTAX_ERROR, new Position(1, 9), "found 'hunter2'");

        assertThatThrownBy(() -> begin(log, "alter t ('password'='hunter2')").starting(_ -> {
                    throw error;
                }))
                .isSameAs(error);

        QueryReport report = log.finished().getFirst().report();
        assertThat(report.status().state()).isEqualTo(State.FAILED);
        assertThat(report.status().type()).isEqualTo("UNKNOWN");
        assertThat(report.status().failure().orElseThrow().position()).contains(new Position(1, 9));
        assertThat(ProfileJson.of(report)).contains("SYNTAX_ERROR", "password").doesNotContain("hunter2");
    }

    @Test
    void aStatementThatKeepsTryingHasABoundedTimeline() {
        Recorder recorder = begin(log(1, 1 << 20), "select 1");
        for (int i = 0; i < 1000; i++) {
            recorder.enter(Phase.Kind.PLANNING);
            recorder.enter(Phase.Kind.EXECUTION);
        }

        assertThat(recorder.trace().report().phases()).hasSizeLessThan(100);
        assertThat(recorder.trace().status().state()).isEqualTo(State.RUNNING);
    }

    private QueryLog log(int count, long bytes) {
        return new QueryLog(count, bytes, AuditLog.open(Flags.parse(AuditLog.FLAGS), () -> {}, metrics), metrics);
    }

    private static Recorder begin(QueryLog log, String sql) {
        return log.begin(sql, SESSION, QueryOptions.DEFAULTS);
    }

    private static List<String> sqlOf(QueryLog log) {
        return log.finished().stream()
                .map(trace -> trace.status().submission().sql())
                .toList();
    }
}

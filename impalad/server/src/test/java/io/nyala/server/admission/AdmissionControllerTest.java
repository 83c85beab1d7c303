package io.nyala.server.admission;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.nyala.proto.ControlProto.AdmissionUsage;
import io.nyala.proto.ExecutorProto.Backend;
import io.nyala.proto.PlanProto.ExecutionOptions;
import io.nyala.server.membership.ExecutorGroup;
import io.nyala.server.session.QueryOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdmissionControllerTest {
    private static final long MB = 1 << 20;
    private static final ExecutorGroup GROUP = new ExecutorGroup(
            "default",
            List.of(Backend.newBuilder().setMemoryLimit(1000 * MB).setThreads(2).build()));

    private final AdmissionController controller = new AdmissionController(new SimpleMeterRegistry());

    @Test
    void smallQueriesPassLargeOnesAndLargeOnesKeepTheirOrder() throws InterruptedException {
        Grant running = controller.await(enter(-1, 300 * MB), () -> {});
        Ticket huge = enter(-1, 900 * MB);
        Ticket fitting = enter(-1, 20 * MB);

        assertThat(enter(-1, MB).reasonForWaiting()).isEmpty();
        assertThat(fitting.reasonForWaiting().orElseThrow()).contains("earlier queries wait");
        controller.release(running);
        assertThat(huge.reasonForWaiting()).isEmpty();
        assertThat(fitting.reasonForWaiting()).isPresent();
    }

    @Test
    void aFreedPlaceGoesToAnotherCoordinatorThatHasWaitedLonger() throws InterruptedException {
        Grant running = controller.await(enter(1, MB), () -> {});
        Ticket next = enter(1, MB);
        assertThat(controller.ownUsage().getWaitingSinceMap()).containsExactly(Map.entry("pool", next.arrivalMillis));
        controller.changeOthers(others -> others.put(
                "other",
                AdmissionUsage.newBuilder()
                        .putWaitingSince("pool", next.arrivalMillis - 5000)
                        .build()));

        controller.release(running);
        assertThat(next.reasonForWaiting()).isPresent();
        controller.changeOthers(Map::clear);
        assertThat(next.reasonForWaiting()).isEmpty();
        assertThat(controller.ownUsage().getWaitingSinceMap()).isEmpty();
    }

    private Ticket enter(int maxRunning, long bytes) {
        Pool pool =
                new Pool("pool", maxRunning, 10, Duration.ofHours(1), -1, QueryOptions.DEFAULTS, Pool.QueryBounds.NONE);
        return controller.enter(new Request(
                () -> pool,
                _ -> List.of(GROUP),
                (_, _) -> new Demand(bytes, bytes),
                ExecutionOptions.getDefaultInstance()));
    }
}

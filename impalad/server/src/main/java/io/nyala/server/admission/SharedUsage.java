package io.nyala.server.admission;

import com.google.protobuf.InvalidProtocolBufferException;
import io.nyala.daemon.statestore.StatestoreSubscriber;
import io.nyala.daemon.statestore.TopicUpdate;
import io.nyala.proto.ControlProto.AdmissionUsage;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the other coordinators what this one has admitted, and hears the same of them, through the statestore. */
public final class SharedUsage implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(SharedUsage.class);
    private static final String TOPIC = "admission";
    private static final long PERIOD_MS = 50;

    private final AdmissionController controller;
    private final StatestoreSubscriber statestore;
    private final String coordinator;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("admission").daemon().factory());
    private AdmissionUsage published = AdmissionUsage.getDefaultInstance();

    public SharedUsage(AdmissionController controller, StatestoreSubscriber statestore, String coordinator) {
        this.controller = controller;
        this.statestore = statestore;
        this.coordinator = coordinator;
        statestore.watch(TOPIC, update -> controller.changeOthers(others -> apply(update, others)));
        var _ = timer.scheduleWithFixedDelay(this::exchange, PERIOD_MS, PERIOD_MS, TimeUnit.MILLISECONDS);
    }

    private void exchange() {
        AdmissionUsage own = controller.ownUsage();
        if (!own.equals(published)) {
            statestore.putTransient(TOPIC, coordinator, own.toByteString());
            published = own;
        }
        // Without a statestore their queries would never be heard to end.
        if (!statestore.isConnected()) {
            controller.changeOthers(Map::clear);
        }
    }

    private void apply(TopicUpdate update, Map<String, AdmissionUsage> others) {
        if (update.snapshot()) {
            others.clear();
        }
        others.keySet().removeAll(update.deletedKeys());
        update.entries().forEach((name, usage) -> {
            try {
                others.put(name, AdmissionUsage.parseFrom(usage));
            } catch (InvalidProtocolBufferException e) {
                log.warn("Ignoring the unreadable usage of {}", name, e);
            }
        });
        others.remove(coordinator);
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}

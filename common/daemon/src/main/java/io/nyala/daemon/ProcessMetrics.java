package io.nyala.daemon;

import com.sun.management.UnixOperatingSystemMXBean;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** The metrics of the JVM and the process, which all daemons have. They are read when they are scraped. */
final class ProcessMetrics {
    private ProcessMetrics() {}

    static void register(MeterRegistry metrics, String daemonName) {
        Gauge.builder("daemon.info", () -> 1).tag("daemon", daemonName).register(metrics);
        new JvmMemoryMetrics().bindTo(metrics);
        new JvmThreadMetrics().bindTo(metrics);
        new UptimeMetrics().bindTo(metrics);
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            FunctionCounter.builder("jvm.gc.collections", collector, bean -> (double) bean.getCollectionCount())
                    .tag("gc", collector.getName())
                    .register(metrics);
            FunctionCounter.builder("jvm.gc.seconds", collector, bean -> (double) bean.getCollectionTime() / 1e3)
                    .tag("gc", collector.getName())
                    .register(metrics);
        }
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system) {
            FunctionCounter.builder("process.cpu.seconds", system, bean -> (double) bean.getProcessCpuTime() / 1e9)
                    .register(metrics);
            Gauge.builder("process.processors", system::getAvailableProcessors).register(metrics);
            Gauge.builder("process.open.fds", system::getOpenFileDescriptorCount)
                    .register(metrics);
            Gauge.builder("process.max.fds", system::getMaxFileDescriptorCount).register(metrics);
        }
    }
}

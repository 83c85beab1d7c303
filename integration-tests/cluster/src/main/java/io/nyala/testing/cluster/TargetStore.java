package io.nyala.testing.cluster;

import io.nyala.deploy.minicluster.ClusterOptions;
import io.nyala.emulator.Azurite;
import io.nyala.emulator.Emulator;
import io.nyala.emulator.GcsServer;
import io.nyala.emulator.Moto;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * The store of the shared cluster, as {@code TARGET_FILESYSTEM} chooses it. A cloud store is an emulator, unless {@code
 * TARGET_BUCKET} is a directory on the real one. Without a choice, the warehouse is on HDFS and the files that tests
 * make are local, so that one run reads both.
 *
 * @param settings Hadoop's, for the daemons
 * @param takesTestFiles whether {@link TestCluster#publish} copies files to it
 */
public record TargetStore(UnaryOperator<ClusterOptions> options, SiteSettings settings, boolean takesTestFiles) {
    /** @param directory for an emulator's log */
    static TargetStore chosen(Path directory) throws IOException {
        String name = System.getenv().getOrDefault("TARGET_FILESYSTEM", "");
        String bucket = System.getenv().getOrDefault("TARGET_BUCKET", "");
        return switch (name) {
            case "" -> new TargetStore(ClusterOptions::withHdfs, SiteSettings.NO_CLOUD, false);
            case "local" -> new TargetStore(UnaryOperator.identity(), SiteSettings.NO_CLOUD, false);
            case "hdfs" -> new TargetStore(ClusterOptions::withHdfs, SiteSettings.NO_CLOUD, true);
            case "s3" -> bucket.isEmpty() ? on(new Moto(directory)) : real(bucket);
            case "gs" -> bucket.isEmpty() ? on(new GcsServer()) : real(bucket);
            case "abfs" -> bucket.isEmpty() ? on(new Azurite(directory)) : real(bucket);
            default -> throw new IOException("TARGET_FILESYSTEM must be local, hdfs, s3, gs or abfs, not " + name);
        };
    }

    private static TargetStore on(Emulator emulator) {
        return new TargetStore(
                options -> options.withWarehouse(emulator.locationOf(Emulator.BUCKET) + "/warehouse"),
                SiteSettings.NO_CLOUD.and(emulator.settings(emulator.port())),
                true);
    }

    private static TargetStore real(String directory) {
        Map<String, String> settings = new HashMap<>();
        String site = System.getenv().getOrDefault("TARGET_CORE_SITE", "");
        if (!site.isEmpty()) {
            var own = new org.apache.hadoop.conf.Configuration(/* loadDefaults= */ false);
            own.addResource(new org.apache.hadoop.fs.Path(Path.of(site).toUri()));
            own.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
        }
        String warehouse = directory.replaceFirst("/$", "") + "/" + UUID.randomUUID();
        return new TargetStore(options -> options.withWarehouse(warehouse), new SiteSettings(settings), true);
    }
}

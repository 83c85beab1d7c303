package io.nyala.hbase.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientSettingsTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(7);

    @TempDir
    Path directory;

    @Test
    void withoutAnAddressNoneIsTried() throws IOException {
        Map<String, String> environment = Map.of("HBASE_CONF_DIR", site("hbase", "hbase.client.pause", "1"));
        assertThatThrownBy(() -> settings(environment, Map.of("zookeeper.znode.parent", "/other")))
                .hasMessageContainingAll("INVALID_OPTION", "hbase.zookeeper.quorum", "HBASE_CONF_DIR");
    }

    @Test
    void aTableComesBeforeHBasesDirectoryAndThatBeforeHadoops() throws IOException {
        String hadoop = site("hadoop", ClientSettings.QUORUM, "of-hadoop");
        Map<String, String> both = Map.of(
                "HADOOP_CONF_DIR",
                hadoop,
                "HBASE_CONF_DIR",
                site("hbase", "hbase.client.zookeeper.quorum", "of-hbase"));
        assertThat(ClientSettings.address(settings(Map.of("HADOOP_CONF_DIR", hadoop), Map.of())))
                .contains("of-hadoop");
        assertThat(ClientSettings.address(settings(both, Map.of()))).contains("of-hbase");
        assertThat(ClientSettings.address(settings(both, Map.of(ClientSettings.QUORUM, "of-table"))))
                .contains("of-table");
    }

    @Test
    void theDaemonsTimeoutReplacesHBasesOwnAndTheOtherDefaultsStay() throws IOException {
        Configuration settings = settings(
                Map.of("HBASE_CONF_DIR", site("hbase", "hbase.rpc.timeout", "1")),
                Map.of(ClientSettings.QUORUM, "host"));
        assertThat(settings.get("hbase.rpc.timeout")).isEqualTo("7000");
        assertThat(settings.get("hbase.zookeeper.property.clientPort")).isEqualTo("2181");
    }

    @Test
    void aDamagedFileIsNamed() throws IOException {
        Files.writeString(directory.resolve("hbase-site.xml"), "<configuration>");
        assertThatThrownBy(() -> settings(Map.of("HBASE_CONF_DIR", directory.toString()), Map.of()))
                .hasMessageContainingAll("cannot parse", "hbase-site.xml");
    }

    private static Configuration settings(Map<String, String> environment, Map<String, String> ofTable) {
        return new ClientSettings(new Configuration(), environment).with(ofTable, TIMEOUT);
    }

    private String site(String name, String key, String value) throws IOException {
        Path own = Files.createDirectory(directory.resolve(name));
        Files.writeString(
                own.resolve("hbase-site.xml"),
                "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
                        .formatted(key, value));
        return own.toString();
    }
}

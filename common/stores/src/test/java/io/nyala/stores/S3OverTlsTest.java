package io.nyala.stores;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.emulator.Emulator;
import io.nyala.emulator.FaultyProxy;
import io.nyala.emulator.Moto;
import io.nyala.metadata.filesystem.FileSystems;
import java.net.InetAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For TLS, Hadoop's connector names a class of the SDK's bundle, which is not shipped. */
@Tag("slow")
class S3OverTlsTest {
    private static final String PASSWORD = "dummy-password";

    @Test
    void objectsAreWrittenAndReadOverTls(@TempDir Path directory) throws Exception {
        Path keys = directory.resolve("keys.p12");
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=127.0.0.1",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        PASSWORD)
                .start()
                .waitFor();
        KeyManagerFactory identity = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        identity.init(KeyStore.getInstance(keys.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(identity.getKeyManagers(), null, null);
        System.setProperty("javax.net.ssl.trustStore", keys.toString());
        System.setProperty("javax.net.ssl.trustStorePassword", PASSWORD);

        try (Moto moto = new Moto(directory);
                FaultyProxy proxy = new FaultyProxy(
                        tls.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress()),
                        moto.port())) {
            Configuration configuration = new FileSystems(new Configuration()).configuration();
            moto.settings(moto.port()).forEach(configuration::set);
            configuration.set("fs.s3a.endpoint", "https://127.0.0.1:" + proxy.port());
            var file = new org.apache.hadoop.fs.Path(moto.locationOf(Emulator.BUCKET) + "/file");
            try (FileSystem s3 = FileSystem.newInstance(file.toUri(), configuration)) {
                try (var out = s3.create(file)) {
                    out.writeUTF("over TLS");
                }
                try (var in = s3.open(file)) {
                    assertThat(in.readUTF()).isEqualTo("over TLS");
                }
            }
            assertThat(proxy.takeRequests()).contains("GET /" + Emulator.BUCKET + "/file");
        } finally {
            System.clearProperty("javax.net.ssl.trustStore");
            System.clearProperty("javax.net.ssl.trustStorePassword");
        }
    }
}

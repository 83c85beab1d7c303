package io.nyala.integration;

import static io.nyala.testing.cluster.Jdbc.execute;
import static io.nyala.testing.cluster.Jdbc.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.emulator.Emulator;
import io.nyala.emulator.Moto;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class S3Test extends ObjectStoreSuite {
    @Override
    Emulator startEmulator(java.nio.file.Path directory) throws IOException {
        return new Moto(directory);
    }

    @Override
    String denial() {
        return "<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>";
    }

    @Override
    boolean readsData(String request) {
        return request.startsWith("GET ") && !request.contains("list-type=");
    }

    /** Much quicker than through the connector. */
    private void send(String method, String path, String body) {
        try {
            var request = (HttpURLConnection) URI.create("http://127.0.0.1:" + emulator.port() + path)
                    .toURL()
                    .openConnection();
            request.setRequestMethod(method);
            request.setRequestProperty("Content-Type", "text/plain");
            request.setDoOutput(true);
            request.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
            request.getInputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aLargeTableLoadsInFewRequests() throws Exception {
        assertThat(requestsToLoad((key, text) -> send("PUT", "/" + Emulator.BUCKET + "/" + key, text)))
                .isBetween(2, 30);
        store.delete(new Path(root + "/wide"), true);
    }

    @Test
    void theSchemeThatGlueWritesIsTheSameStore() throws Exception {
        execute(
                connection,
                "create table glued (n int) partitioned by (p int) location 's3://" + Emulator.BUCKET + "/glued'",
                "insert into glued values (1, 1), (2, 2)");

        assertThat(rows(connection, "select sum(n) from glued")).containsExactly("3");
        assertThat(store.listStatus(new Path(root + "/glued"))).hasSize(2);
        execute(connection, "create table tenant location '" + root + "/glued/p=1/inner' as select 5 n");
        assertThatThrownBy(() -> execute(connection, "insert overwrite glued values (3, 1)"))
                .hasMessageContaining("would also delete those of default.tenant");
    }

    @Test
    void rejectedKeysOfTheEnvironmentAreReportedAndNotShown() throws Exception {
        // From now on moto knows only the users of its own IAM, and it has none.
        send("POST", "/moto-api/reset-auth", "0");
        try {
            String said = withCatalogd(
                    Map.of("fs.s3a.access.key", "", "fs.s3a.secret.key", ""),
                    Map.of(
                            "AWS_ACCESS_KEY_ID",
                            "dummy-id-of-the-environment",
                            "AWS_SECRET_ACCESS_KEY",
                            "dummy-secret-of-the-environment"),
                    "credentials for its store are missing or were rejected");

            assertThat(said)
                    .contains("does not exist in our records")
                    .doesNotContain("of-the-environment", Moto.SECRET_KEY);
        } finally {
            send("POST", "/moto-api/reset-auth", "inf");
        }
    }
}

package io.nyala.integration.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.nyala.emulator.Emulator;
import io.nyala.emulator.Moto;
import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.aws.glue.GlueCatalog;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables in moto's Glue, beside the library's own catalog for Glue. catalogd reaches it through a relay that can lose a commit. */
@Tag("slow")
class GlueTest {
    private enum Fault {
        NONE,
        LOSE_REQUEST,
        LOSE_ANSWER
    }

    private static final AtomicReference<Fault> nextUpdate = new AtomicReference<>(Fault.NONE);
    private static final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static Moto moto;
    private static HttpServer relay;
    private static TestCluster cluster;
    private static GlueCatalog catalog;
    private static Lake lake;

    @BeforeAll
    static void start(@TempDir Path logs) throws Exception {
        moto = new Moto(logs);
        relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        relay.createContext("/", GlueTest::forward);
        relay.start();
        cluster = TestCluster.start(
                "iceberg-glue",
                1,
                options -> options.withFlag("catalogd", "--metastore=glue")
                        .withFlag("catalogd", "--glue_region=us-east-1")
                        .withFlag(
                                "catalogd",
                                "--glue_endpoint=http://127.0.0.1:"
                                        + relay.getAddress().getPort()),
                SiteSettings.NO_CLOUD.and(moto.settings(moto.port())),
                Map.of(
                        "AWS_ACCESS_KEY_ID",
                        "dummy",
                        "AWS_SECRET_ACCESS_KEY",
                        "dummy",
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        catalog = new GlueCatalog();
        catalog.setConf(Lake.hadoop());
        catalog.initialize(
                "glue",
                Map.of(
                        "glue.endpoint", moto.uri().toString(),
                        "client.region", "us-east-1",
                        "client.credentials-provider", DummyKeys.class.getName(),
                        "http-client.type", "urlconnection",
                        "io-impl", HadoopFileIO.class.getName()));
        lake = new Lake(cluster, catalog, "glued");
    }

    public static final class DummyKeys implements software.amazon.awssdk.auth.credentials.AwsCredentialsProvider {
        public static DummyKeys create() {
            return new DummyKeys();
        }

        @Override
        public software.amazon.awssdk.auth.credentials.AwsCredentials resolveCredentials() {
            return software.amazon.awssdk.auth.credentials.AwsBasicCredentials.create("dummy", "dummy");
        }
    }

    private static void forward(HttpExchange exchange) throws IOException {
        try (exchange) {
            HttpRequest.Builder request = HttpRequest.newBuilder(moto.uri())
                    .POST(HttpRequest.BodyPublishers.ofByteArray(
                            exchange.getRequestBody().readAllBytes()));
            List.of("X-Amz-Target", "Content-Type", "Authorization")
                    .forEach(name ->
                            request.header(name, exchange.getRequestHeaders().getFirst(name)));
            Fault fault = exchange.getRequestHeaders().getFirst("X-Amz-Target").endsWith(".UpdateTable")
                    ? nextUpdate.getAndSet(Fault.NONE)
                    : Fault.NONE;
            if (fault == Fault.LOSE_REQUEST) {
                return;
            }
            HttpResponse<byte[]> answer = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            if (fault == Fault.NONE) {
                answer.headers()
                        .firstValue("X-Amzn-ErrorType")
                        .ifPresent(type -> exchange.getResponseHeaders().add("X-Amzn-ErrorType", type));
                exchange.sendResponseHeaders(answer.statusCode(), 0);
                exchange.getResponseBody().write(answer.body());
            }
        }
    }

    @AfterAll
    static void stop() throws Exception {
        try (Moto _ = moto;
                TestCluster _ = cluster;
                GlueCatalog _ = catalog;
                Lake _ = lake) {
            relay.stop(0);
        }
    }

    @Test
    void bothEnginesChangeEachOthersTables() throws Exception {
        Table theirs = lake.create(
                "theirs",
                new Schema(optional(1, "id", Types.IntegerType.get())),
                PartitionSpec.unpartitioned(),
                Map.of());
        Library.append(theirs, Library.row(theirs, 1), Library.row(theirs, 2));
        lake.execute(
                "delete from theirs where id = 1",
                "alter table theirs add columns (s string)",
                "create table ours stored as iceberg as select * from theirs",
                "alter table ours rename to renamed");
        Table ours = lake.load("renamed");
        Library.append(ours, Library.row(ours, 3, "c"));

        lake.assertRows("theirs", "2, NULL");
        lake.assertRows("renamed", "2, NULL", "3, c");
        lake.execute("drop table theirs", "drop table renamed");
        assertThat(Path.of(URI.create(theirs.location()))).exists();
        assertThat(Path.of(URI.create(ours.location()))).doesNotExist();
    }

    @Test
    void aCommitWithoutAnAnswerIsLookedUpAndNeverRepeated() throws Exception {
        lake.execute("create table doubt (id int) stored as iceberg");

        nextUpdate.set(Fault.LOSE_ANSWER);
        lake.execute("insert into doubt values (1)");
        nextUpdate.set(Fault.LOSE_REQUEST);
        lake.assertFails("insert into doubt values (2)", "may or may not have been committed");

        lake.assertRows("doubt", "1");
        assertThat(Path.of(URI.create(lake.load("doubt").location()))
                        .resolve("data")
                        .toFile()
                        .list())
                .as("the files of a commit that might yet arrive")
                .hasSize(2);
    }

    @Test
    void anObjectStoreHoldsTablesButCannotCommitByPath() throws Exception {
        String bucket = moto.locationOf(Emulator.BUCKET);
        lake.execute(
                "create table far (id int, p string) partitioned by spec (p) stored as iceberg location '%s/far'"
                        .formatted(bucket),
                "insert into far values (1, 'a b'), (2, 'c')",
                "update far set id = 3 where p = 'a b'");

        assertThat(lake.rows("select * from far")).containsExactlyInAnyOrder("3, a b", "2, c");
        lake.execute("drop table far");
        lake.assertFails(
                "create table near (id int) stored as iceberg location '%s/near' tblproperties ('iceberg.catalog'='hadoop.tables')"
                        .formatted(bucket),
                "atomic rename");
    }
}

package io.nyala.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.deploy.minicluster.ClusterOptions;
import io.nyala.deploy.minicluster.Minicluster;
import io.nyala.testing.cluster.HiveJdbc;
import io.nyala.testing.cluster.SiteSettings;
import io.nyala.testing.cluster.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;

/**
 * Two impalads with everything on: TLS on every port, LDAP and Kerberos, and catalogd's metastore endpoint. All tests of
 * this JVM share it, so each keeps to databases and roles of its own.
 *
 * <p>The users {@code admin}, {@code alice}, {@code bob}, {@code carol}, {@code dave} and {@code hue} have passwords and
 * principals. {@code hue} may act as {@code alice} and as the group {@code engineers}.
 */
public final class SecuredCluster {
    public static final String ADMIN = "admin";

    private static final String GROUPS = "admin=admins;alice=analysts;bob=engineers;carol=analysts;dave=;hue=;mallory=";

    private static SecuredCluster shared;

    private final Realm realm = Realm.shared();
    private final TestCluster cluster;
    private final HttpClient http;

    private SecuredCluster() throws IOException {
        List<String> flags = new ArrayList<>(realm.tlsFlags());
        flags.addAll(realm.ldapFlags());
        flags.addAll(realm.kerberosFlags());
        flags.addAll(List.of(
                "--ldap_baseDN=" + Directory.PEOPLE,
                "--ldap_group_filter=staff",
                "--ldap_group_dn_pattern=cn=%s," + Directory.GROUPS,
                "--enable_group_filter_check_for_authenticated_kerberos_user",
                "--admin_users=" + ADMIN,
                "--authorized_proxy_user_config=hue=alice,mallory",
                "--authorized_proxy_group_config=hue=engineers"));
        Path flagFile = Files.write(realm.files().resolve("security.flags"), flags);
        cluster = TestCluster.start(
                "secured",
                2,
                options -> options.withFlagForAll("--flagfile=" + flagFile)
                        .withFlag("impalad-1", "--sasl_qop=auth-conf,auth-int,auth")
                        .withFlag("catalogd", "--start_hms_server")
                        .withFlag("catalogd", "--authorization_provider=nyala")
                        .withFlag(ClusterOptions.EVERY_IMPALAD, "--authorization_provider=nyala"),
                SiteSettings.NO_CLOUD.and(Map.of("hadoop.user.group.static.mapping.overrides", GROUPS)),
                Map.of());
        http = HttpClient.newBuilder()
                .sslContext(realm.authority().context())
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    /** Do not kill its processes. */
    public static synchronized SecuredCluster shared() {
        if (shared == null) {
            try {
                shared = new SecuredCluster();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    public Realm realm() {
        return realm;
    }

    public Minicluster processes() {
        return cluster.processes();
    }

    /** As in {@code port("impalad-0", "hs2_port")}. The host is {@code localhost}. */
    public int port(String daemon, String flag) throws IOException {
        return processes().node(daemon).port(flag);
    }

    /** For Hive's JDBC driver, with TLS and as yet without credentials. */
    public String jdbcUrl(int impalad, boolean overHttp) throws IOException {
        return "jdbc:hive2://localhost:%d/default;ssl=true;sslTrustStore=%s;trustStorePassword=%s%s"
                .formatted(
                        port("impalad-" + impalad, overHttp ? "hs2_http_port" : "hs2_port"),
                        realm.authority().trustStore(),
                        Authority.STORE_PASSWORD,
                        overHttp ? ";transportMode=http;httpPath=cliservice" : "");
    }

    /** A session of Hive's JDBC driver on the first impalad, by the user's password. */
    public Connection connect(String user) throws IOException, SQLException {
        return connect(0, user);
    }

    public Connection connect(int impalad, String user) throws IOException, SQLException {
        return HiveJdbc.connect(jdbcUrl(impalad, false) + ";user=" + user + ";password=" + Directory.passwordOf(user));
    }

    /** A client of catalogd's metastore endpoint, by Kerberos. Close its transport. */
    public ThriftHiveMetastore.Client metastore(String user) throws IOException, TException {
        return new ThriftHiveMetastore.Client(
                new TBinaryProtocol(thrift("catalogd", "hms_port").withTicket(user, "auth")));
    }

    public ThriftPort thrift(String daemon, String flag) throws IOException {
        return new ThriftPort(realm, port(daemon, flag));
    }

    /** A request for a daemon's page, as yet without credentials. */
    public HttpRequest.Builder page(String daemon, String path) throws IOException {
        return HttpRequest.newBuilder(processes().node(daemon).page(path));
    }

    public HttpResponse<String> send(HttpRequest.Builder request) {
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    /** The value of a header {@code Authorization} with the user's right password. */
    public static String basic(String user) {
        return basic(user, Directory.passwordOf(user));
    }

    public static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }
}

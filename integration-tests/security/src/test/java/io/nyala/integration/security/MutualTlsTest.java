package io.nyala.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Channel;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.TlsChannelCredentials;
import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.rpc.Address;
import io.nyala.daemon.rpc.Channels;
import io.nyala.daemon.rpc.RpcServer;
import io.nyala.daemon.tls.MutualTls;
import io.nyala.daemon.tls.TlsFlags;
import io.nyala.proto.ControlGrpc;
import io.nyala.proto.ControlProto.KillRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.KeyManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who can call a daemon as another daemon. */
@Timeout(300)
class MutualTlsTest {
    private final SecuredCluster cluster = SecuredCluster.shared();
    private final Authority authority = cluster.realm().authority();

    @ParameterizedTest
    @CsvSource({
        "impalad-0,krpc_port,OK",
        "catalogd,catalog_service_port,UNIMPLEMENTED",
        "statestored,state_store_port,UNIMPLEMENTED"
    })
    void onlyADaemonsCertificateGetsAnAnswer(String daemon, String flag, Status.Code answer) throws Exception {
        int port = cluster.port(daemon, flag);
        Authority other = Authority.create(cluster.realm().files().resolve("other-authority"));

        assertThat(call(port, showing(cluster.realm().server().keyManagers()))).isEqualTo(answer);
        assertThat(List.of(
                        call(port, InsecureChannelCredentials.create()),
                        call(port, showing()),
                        call(
                                port,
                                showing(other.issue("forged", "DNS:localhost,IP:127.0.0.1")
                                        .keyManagers())),
                        call(
                                port,
                                showing(authority
                                        .issue("laptop", "DNS:laptop.localhost")
                                        .keyManagers()))))
                .allMatch(code -> code == Status.Code.UNAVAILABLE || code == Status.Code.UNKNOWN);
    }

    @Test
    void aDaemonDialsOnlyTheHostThatTheCertificateNames() throws Exception {
        Optional<MutualTls> own = mutual(cluster.realm().server());
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        try (RpcServer named = new RpcServer(anyPort, own, List.of());
                RpcServer misnamed =
                        new RpcServer(anyPort, mutual(authority.issue("elsewhere", "DNS:elsewhere.test")), List.of());
                Channels channels = new Channels(own)) {
            assertThat(call(channels.to(new Address("127.0.0.1", named.port()))))
                    .isEqualTo(Status.Code.UNIMPLEMENTED);
            assertThat(call(channels.to(new Address("127.0.0.1", misnamed.port()))))
                    .isEqualTo(Status.Code.UNAVAILABLE);
        }
    }

    @Test
    void rowsCrossBetweenImpalads() throws Exception {
        try (Connection connection = cluster.connect(SecuredCluster.ADMIN);
                Statement statement = connection.createStatement()) {
            statement.execute("create database mutual_tls");
            statement.execute("set exec_single_node_rows_threshold=0");
            statement.execute("create table mutual_tls.t as select 1 as n union all select 2 union all select 2");
            try (ResultSet row = statement.executeQuery(
                    "select count(*) from mutual_tls.t a join /* +shuffle */ mutual_tls.t b on a.n = b.n")) {
                assertThat(row.next()).isTrue();
                assertThat(row.getLong(1)).isEqualTo(5);
            }
        }
    }

    private Optional<MutualTls> mutual(Authority.Issued issued) {
        Flags flags = Flags.parse(
                TlsFlags.ALL,
                "--internal_certificate=" + issued.certificate(),
                "--internal_private_key=" + issued.key(),
                "--ssl_client_ca_certificate=" + authority.certificate());
        return MutualTls.load(flags, Optional.empty(), "localhost");
    }

    private ChannelCredentials showing(KeyManager... keys) throws IOException {
        TlsChannelCredentials.Builder tls = TlsChannelCredentials.newBuilder().trustManager(authority.trustManagers());
        return (keys.length == 0 ? tls : tls.keyManager(keys)).build();
    }

    private static Status.Code call(int port, ChannelCredentials credentials) {
        ManagedChannel channel = Grpc.newChannelBuilderForAddress("127.0.0.1", port, credentials)
                .proxyDetector(_ -> null)
                .build();
        try {
            return call(channel);
        } finally {
            channel.shutdownNow();
        }
    }

    /** Asks after a query that does not exist. */
    private static Status.Code call(Channel channel) {
        try {
            var _ = ControlGrpc.newBlockingStub(channel)
                    .kill(KillRequest.newBuilder().setQueryId("0:0").build());
            return Status.Code.OK;
        } catch (StatusRuntimeException e) {
            return e.getStatus().getCode();
        }
    }
}

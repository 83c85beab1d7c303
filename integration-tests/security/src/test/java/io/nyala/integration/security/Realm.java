package io.nyala.integration.security;

import io.nyala.deploy.launch.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/** What an organisation has before it has Nyala: an authority, a KDC and a directory. They end with this JVM. */
public record Realm(Path files, Authority authority, Authority.Issued server, Kdc kdc, Directory directory) {
    private static Realm shared;

    public static synchronized Realm shared() {
        if (shared == null) {
            try {
                Path files = Program.home().resolve("integration-tests/security/target/realm");
                FileUtil.fullyDelete(files.toFile());
                Authority authority = Authority.create(files.resolve("authority"));
                Authority.Issued server = authority.issue("server", "DNS:localhost,IP:127.0.0.1");
                shared = new Realm(
                        files,
                        authority,
                        server,
                        new Kdc(files.resolve("kdc")),
                        new Directory(authority.context(server.keyManagers())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** For the ports of clients, of browsers and of daemons. */
    List<String> tlsFlags() {
        return List.of(
                "--ssl_server_certificate=" + server.certificate(),
                "--ssl_private_key=" + server.key(),
                "--webserver_certificate_file=" + server.certificate(),
                "--webserver_private_key_file=" + server.key(),
                "--ssl_client_ca_certificate=" + authority.certificate(),
                "--internal_peer_names=localhost");
    }

    /** Short of saying how users are found. */
    List<String> ldapFlags() {
        return List.of(
                "--enable_ldap_auth",
                "--ldap_uri=" + directory.uri("ldaps"),
                "--ldap_ca_certificate=" + authority.certificate(),
                "--ldap_bind_dn=" + Directory.SEARCHER,
                "--ldap_bind_password_cmd=echo " + Directory.passwordOf("searcher"));
    }

    List<String> kerberosFlags() throws IOException {
        return List.of(
                "--principal=impala/_HOST@" + Kdc.REALM,
                "--keytab_file=" + kdc.keytab("impala/localhost", "HTTP/localhost"),
                "--krb5_conf=" + kdc.settings());
    }
}

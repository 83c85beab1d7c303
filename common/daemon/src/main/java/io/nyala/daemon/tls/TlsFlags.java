package io.nyala.daemon.tls;

import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import java.util.List;
import java.util.stream.Stream;

/** The flags of TLS. */
public final class TlsFlags {
    /** The three flags that give one certificate with its key. */
    public record KeyFlags(Flag<String> certificate, Flag<String> key, Flag<String> passwordCommand) {
        KeyFlags(String certificate, String key, String help) {
            this(
                    Flag.string(certificate, "", help),
                    Flag.string(key, "", "The PEM file with the private key of --" + certificate + "."),
                    Flag.string(
                            key.replaceFirst("_file$", "") + "_password_cmd",
                            "",
                            "A shell command that prints the password of --" + key + "."));
        }

        public boolean areGiven(Flags flags) {
            return all().anyMatch(flag -> !flags.get(flag).isEmpty());
        }

        Stream<Flag<String>> all() {
            return Stream.of(certificate, key, passwordCommand);
        }
    }

    public static final KeyFlags CLIENT_PORTS = new KeyFlags(
            "ssl_server_certificate",
            "ssl_private_key",
            "The PEM file with this daemon's certificate, and then its issuers'. Turns on TLS for clients.");
    public static final KeyFlags WEB_PORT = new KeyFlags(
            "webserver_certificate_file",
            "webserver_private_key_file",
            "The PEM file with the certificate of the web port. Turns on HTTPS.");
    static final KeyFlags INTERNAL_PORTS = new KeyFlags(
            "internal_certificate",
            "internal_private_key",
            "The PEM file with the certificate for other daemons. If empty, --ssl_server_certificate.");

    static final Flag<String> CLUSTER_CA = Flag.string(
            "ssl_client_ca_certificate",
            "",
            "The PEM file with the authorities that certify daemons. Turns on mutual TLS between daemons.");
    static final Flag<String> PEER_NAMES = Flag.string(
            "internal_peer_names",
            "",
            "Host names or addresses, with commas and *, one of which a daemon's certificate must have."
                    + " If empty, every certificate of --ssl_client_ca_certificate is a daemon's.");
    static final Flag<String> MINIMUM_VERSION =
            Flag.string("ssl_minimum_version", "tlsv1.2", "The oldest TLS that is allowed: tlsv1.2 or tlsv1.3.");
    static final Flag<String> CIPHER_LIST = Flag.string(
            "ssl_cipher_list", "", "The ciphers of TLS 1.2, by OpenSSL's names with colons. If empty, the JVM's.");
    static final Flag<String> CIPHER_SUITES =
            Flag.string("tls_ciphersuites", "", "The ciphers of TLS 1.3, with colons. If empty, the JVM's.");

    public static final List<Flag<?>> ALL = Stream.<Flag<?>>concat(
                    Stream.of(CLIENT_PORTS, WEB_PORT, INTERNAL_PORTS).flatMap(KeyFlags::all),
                    Stream.of(CLUSTER_CA, PEER_NAMES, MINIMUM_VERSION, CIPHER_LIST, CIPHER_SUITES))
            .toList();

    private TlsFlags() {}
}

package io.nyala.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.security.Security;
import io.nyala.daemon.security.SecurityFlags;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class ExposuresTest {
    @Test
    void eachOpenPortBeyondLoopbackIsNamed() {
        Security none = new Security(Flags.parse(SecurityFlags.ALL), "localhost", "test");
        Security ldap = new Security(
                Flags.parse(
                        SecurityFlags.ALL,
                        "--enable_ldap_auth",
                        "--ldap_uri=ldap://localhost:1",
                        "--ldap_passwords_in_clear_ok"),
                "localhost",
                "test");
        Exposures exposures = new Exposures();
        for (Exposures.Kind kind : Exposures.Kind.values()) {
            exposures.note("local", new InetSocketAddress(InetAddress.getLoopbackAddress(), 1), kind, none);
            exposures.note("open_" + kind, new InetSocketAddress(2), kind, none);
            exposures.note("ldap_" + kind, new InetSocketAddress(3), kind, ldap);
        }

        assertThat(exposures.sentences())
                .map(sentence -> sentence.replaceAll(".*\\(--(\\w+)\\).*without authentication.*", "$1"))
                .containsExactly("open_CLIENT", "open_WEB", "open_INTERNAL", "ldap_INTERNAL");
    }
}

package io.nyala.integration.security.clients;

import io.nyala.deploy.launch.Program;
import io.nyala.emulator.Impyla;
import io.nyala.integration.security.Directory;
import io.nyala.integration.security.Realm;
import io.nyala.integration.security.SecuredCluster;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs the tests in {@code src/test/python}: impyla with TLS, LDAP and MIT's Kerberos, on both ports. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SecuredImpylaTest {
    @Test
    void allTestsPass() throws IOException {
        SecuredCluster cluster = SecuredCluster.shared();
        Realm realm = cluster.realm();
        Map<String, String> environment = new HashMap<>(Map.of(
                "NYALA_PORT", Integer.toString(cluster.port("impalad-0", "hs2_port")),
                "NYALA_HTTP_PORT", Integer.toString(cluster.port("impalad-0", "hs2_http_port")),
                "NYALA_AUTHORITY", realm.authority().certificate().toString(),
                "KRB5_CONFIG", realm.kdc().settings().toString(),
                "KRB5CCNAME", "FILE:" + realm.kdc().ticketCache("carol")));
        for (String user : List.of("alice", "bob", "hue")) {
            environment.put("NYALA_PASSWORD_" + user, Directory.passwordOf(user));
        }

        Impyla.run(
                Program.home().resolve("integration-tests/security/src/test/python/secured_impyla_test.py"),
                environment);
    }
}

package io.nyala.daemon.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nyala.daemon.flag.Flags;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class UsersTest {
    @Test
    void onlyRulesLetInAnotherRealm() throws AuthenticationException {
        Users plain = users();
        Users ruled = users("--load_auth_to_local_rules");

        assertThat(plain.userOf("hue/host@OURS", "OURS")).isEqualTo("hue");
        for (String principal : List.of("alice@THEIRS", "alice@NOT.OURS", "alice\\@theirs@OURS")) {
            assertThatThrownBy(() -> plain.userOf(principal, "OURS")).hasMessageContaining("no rule");
        }
        assertThatThrownBy(() -> ruled.userOf("alice@OURS", "OURS")).hasMessageContaining("no rule");
        ruled.lookUpIn(new Users.Accounts(_ -> Set.of(), principal -> Optional.of(principal.replace('@', '_'))));
        assertThat(ruled.userOf("alice@THEIRS", "OURS")).isEqualTo("alice_THEIRS");
    }

    @Test
    void aProxyActsOnlyAsThoseItIsGiven() {
        Users users = users(
                "--authorized_proxy_user_config=hue=alice|bob; gateway=*",
                "--authorized_proxy_user_config_delimiter=|");

        assertThat(users.mayActAs("hue", "bob")).isTrue();
        assertThat(users.mayActAs("gateway", "anyone")).isTrue();
        assertThat(users.mayActAs("hue", "carol")).isFalse();
        assertThat(users.mayActAs("alice", "bob")).isFalse();
    }

    @Test
    void aTokenHoldsUntilItsTimeAndOnlyForItsIssuer() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        Tokens tokens = new Tokens(Duration.ofMinutes(1), now::get);
        Identity identity = Identity.of("a b.c", Identity.Mechanism.LDAP, "here");
        String token = tokens.issue(identity).orElseThrow();

        assertThat(tokens.check(token, "here")).contains(identity);
        assertThat(tokens.check("A" + token, "here")).isEmpty();
        assertThat(new Tokens(Duration.ofMinutes(1), now::get).check(token, "here"))
                .isEmpty();
        now.set(Instant.EPOCH.plusSeconds(60));
        assertThat(tokens.check(token, "here")).isEmpty();
        assertThat(new Tokens(Duration.ZERO, now::get).issue(identity)).isEmpty();
    }

    @Test
    void anEmptyListMakesAllAdministratorsOnlyWhereAuthorisationIsKnownToBeOff() {
        Identity ada = Identity.of("ada", Identity.Mechanism.LDAP, "here");
        Users unaware = users();
        Users listing = users("--admin_users=ada", "--authorization_provider=nyala");

        assertThat(users("--authorization_provider=nyala").isAdministrator(ada)).isFalse();
        assertThat(unaware.isAdministrator(ada)).isTrue();
        unaware.trustOnlyListedAdministrators();
        listing.trustOnlyListedAdministrators();
        assertThat(unaware.isAdministrator(ada)).isFalse();
        assertThat(listing.isAdministrator(ada)).isTrue();
    }

    private static Users users(String... flags) {
        return new Users(Flags.parse(SecurityFlags.ALL, flags));
    }
}

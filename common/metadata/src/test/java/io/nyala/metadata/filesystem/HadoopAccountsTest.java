package io.nyala.metadata.filesystem;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class HadoopAccountsTest {
    @Test
    void hadoopsSettingsGiveUsersAndGroups() {
        Configuration settings = new Configuration(/* loadDefaults= */ false);
        settings.set("hadoop.security.auth_to_local", "RULE:[1:$1@$0](.*@PARTNER)s/@.*/_partner/");
        settings.set("hadoop.user.group.static.mapping.overrides", "alice=a,b");
        HadoopAccounts accounts = new HadoopAccounts(settings);

        assertThat(accounts.userOf("alice@PARTNER")).contains("alice_partner");
        assertThat(accounts.userOf("alice@STRANGER")).isEmpty();
        assertThat(accounts.groupsOf("alice")).containsExactlyInAnyOrder("a", "b");
    }
}

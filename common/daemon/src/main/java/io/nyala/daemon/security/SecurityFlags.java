package io.nyala.daemon.security;

import io.nyala.daemon.access.Authorization;
import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.security.kerberos.KerberosFlags;
import io.nyala.daemon.security.ldap.LdapFlags;
import io.nyala.daemon.tls.TlsFlags;
import java.util.List;
import java.util.stream.Stream;

/** The flags of authentication and authorisation. Every daemon has them all, so that one flag file serves a cluster. */
public final class SecurityFlags {
    static final Flag<String> ADMIN_USERS =
            Flag.string("admin_users", "", "The users who administer the cluster, with commas.");
    static final Flag<String> PROXY_USERS =
            Flag.string("authorized_proxy_user_config", "", "Who may act as which users: hue=alice,bob;gateway=*");
    static final Flag<String> PROXY_USERS_DELIMITER = Flag.string(
            "authorized_proxy_user_config_delimiter",
            ",",
            "What separates the users of --authorized_proxy_user_config.");
    static final Flag<String> PROXY_GROUPS = Flag.string(
            "authorized_proxy_group_config",
            "",
            "Who may act as the members of which of Hadoop's groups: hue=staff,guests");
    static final Flag<String> PROXY_GROUPS_DELIMITER = Flag.string(
            "authorized_proxy_group_config_delimiter",
            ",",
            "What separates the groups of --authorized_proxy_group_config.");
    static final Flag<Integer> COOKIE_LIFETIME_S = Flag.integer(
            "max_cookie_lifetime_s",
            86_400,
            0,
            Integer.MAX_VALUE,
            "How long a login over HTTP or Flight lasts. 0 gives no cookies.");
    static final Flag<Boolean> WEB_REQUIRES_LDAP = Flag.bool(
            "webserver_require_ldap",
            false,
            "Whether the web port takes passwords. Without this and --webserver_require_spnego, it takes what clients may use.");
    static final Flag<Boolean> WEB_REQUIRES_SPNEGO =
            Flag.bool("webserver_require_spnego", false, "Whether the web port takes Kerberos tickets.");
    static final Flag<Boolean> WEB_PASSWORDS_IN_CLEAR = Flag.bool(
            "webserver_ldap_passwords_in_clear_ok", false, "Whether the web port takes passwords without HTTPS.");

    public static final List<Flag<?>> ALL = Stream.<List<Flag<?>>>of(
                    List.of(
                            ADMIN_USERS,
                            PROXY_USERS,
                            PROXY_USERS_DELIMITER,
                            PROXY_GROUPS,
                            PROXY_GROUPS_DELIMITER,
                            COOKIE_LIFETIME_S,
                            WEB_REQUIRES_LDAP,
                            WEB_REQUIRES_SPNEGO,
                            WEB_PASSWORDS_IN_CLEAR),
                    Authorization.FLAGS,
                    TlsFlags.ALL,
                    LdapFlags.ALL,
                    KerberosFlags.ALL)
            .flatMap(List::stream)
            .toList();

    private SecurityFlags() {}
}

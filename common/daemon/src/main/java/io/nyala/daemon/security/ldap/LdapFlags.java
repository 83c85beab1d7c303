package io.nyala.daemon.security.ldap;

import io.nyala.daemon.flag.Flag;
import java.util.List;

/** The flags of LDAP. */
public final class LdapFlags {
    public static final Flag<Boolean> ENABLE =
            Flag.bool("enable_ldap_auth", false, "Whether clients may log in with a password, which LDAP checks.");
    public static final Flag<Boolean> PASSWORDS_IN_CLEAR = Flag.bool(
            "ldap_passwords_in_clear_ok", false, "Whether passwords may travel without TLS, from clients and to LDAP.");

    static final Flag<String> URIS = Flag.string(
            "ldap_uri", "", "ldap://HOST:PORT or ldaps://HOST:PORT. Several, with spaces, are tried in turn.");
    static final Flag<Boolean> START_TLS = Flag.bool("ldap_tls", false, "Whether to use StartTLS on ldap://.");
    static final Flag<String> CA_CERTIFICATE = Flag.string(
            "ldap_ca_certificate",
            "",
            "The PEM file with the authorities that certify LDAP servers. If empty, the JVM's.");
    static final Flag<Integer> TIMEOUT_MS = Flag.integer(
            "ldap_timeout_ms",
            10_000,
            100,
            600_000,
            "How long an LDAP server may take to accept, and over each answer.");
    static final Flag<Boolean> ANONYMOUS_BINDS =
            Flag.bool("ldap_allow_anonymous_binds", false, "Must be false: an empty password never logs anyone in.");
    static final Flag<String> BIND_DN =
            Flag.string("ldap_bind_dn", "", "Who searches for users and groups. If empty, searches are anonymous.");
    static final Flag<String> BIND_PASSWORD_CMD =
            Flag.string("ldap_bind_password_cmd", "", "A shell command that prints the password of --ldap_bind_dn.");

    static final Flag<String> DOMAIN = Flag.string("ldap_domain", "", "Binds as USER@DOMAIN.");
    static final Flag<String> BASE_DN = Flag.string("ldap_baseDN", "", "Binds as uid=USER,BASE.");
    static final Flag<String> BIND_PATTERN =
            Flag.string("ldap_bind_pattern", "", "Binds as this name, with the user in place of #UID.");
    static final Flag<String> GROUP_DN_PATTERN = Flag.string(
            "ldap_group_dn_pattern",
            "",
            "Where the groups of --ldap_group_filter are: DNs with colons, and %s for a group.");
    static final Flag<String> GROUP_MEMBERSHIP_KEY =
            Flag.string("ldap_group_membership_key", "member", "The attribute of a group that has its members' DNs.");
    static final Flag<String> GROUP_CLASS_KEY =
            Flag.string("ldap_group_class_key", "groupOfNames", "The object class of groups.");

    static final Flag<Boolean> SEARCH_BIND =
            Flag.bool("ldap_search_bind_authentication", false, "Whether a search finds the DN to bind as.");
    static final Flag<String> USER_SEARCH_BASE =
            Flag.string("ldap_user_search_basedn", "", "Where to search for users.");
    static final Flag<String> GROUP_SEARCH_BASE =
            Flag.string("ldap_group_search_basedn", "", "Where to search for groups. If empty, no group is needed.");

    static final Flag<String> USER_FILTER = Flag.string(
            "ldap_user_filter",
            "",
            "The users who may log in, with commas; for a search, its filter, with {0} for the user.");
    static final Flag<String> GROUP_FILTER = Flag.string(
            "ldap_group_filter",
            "",
            "The groups whose members may log in, with commas; for a search, its filter, with {0} for the user and {1} for the DN.");
    static final Flag<String> WEB_USER_FILTER =
            Flag.string("webserver_ldap_user_filter", "", "Takes the place of --ldap_user_filter on the web port.");
    static final Flag<String> WEB_GROUP_FILTER =
            Flag.string("webserver_ldap_group_filter", "", "Takes the place of --ldap_group_filter on the web port.");
    static final Flag<Boolean> FILTERS_BESIDE_KERBEROS = Flag.bool(
            "allow_custom_ldap_filters_with_kerberos_auth",
            false,
            "Whether there may be filters that Kerberos users bypass.");
    static final Flag<Boolean> FILTER_KERBEROS_USERS = Flag.bool(
            "enable_group_filter_check_for_authenticated_kerberos_user",
            false,
            "Whether Kerberos users must pass the filters too.");

    public static final List<Flag<?>> ALL = List.of(
            ENABLE,
            PASSWORDS_IN_CLEAR,
            URIS,
            START_TLS,
            CA_CERTIFICATE,
            TIMEOUT_MS,
            ANONYMOUS_BINDS,
            BIND_DN,
            BIND_PASSWORD_CMD,
            DOMAIN,
            BASE_DN,
            BIND_PATTERN,
            GROUP_DN_PATTERN,
            GROUP_MEMBERSHIP_KEY,
            GROUP_CLASS_KEY,
            SEARCH_BIND,
            USER_SEARCH_BASE,
            GROUP_SEARCH_BASE,
            USER_FILTER,
            GROUP_FILTER,
            WEB_USER_FILTER,
            WEB_GROUP_FILTER,
            FILTERS_BESIDE_KERBEROS,
            FILTER_KERBEROS_USERS);

    private LdapFlags() {}
}

package io.nyala.catalogd.metastore.hive;

import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where a Hive Metastore is, how long it may take, and its Kerberos principal if it has one. A flag wins over {@code hive-site.xml}. */
public record ThriftSettings(List<URI> addresses, Duration timeout, Optional<String> principal) {
    private static final URI DEFAULT_ADDRESS = URI.create("thrift://localhost:9083");
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(60);

    private static final Flag<Optional<List<URI>>> URIS = optional(new Flag<>(
            "hive_metastore_uris",
            "uris",
            "",
            ThriftSettings::parseAddresses,
            "The Hive Metastore's servers, separated by commas. If empty, those of hive-site.xml, or else "
                    + DEFAULT_ADDRESS + "."));
    private static final Flag<Optional<Integer>> TIMEOUT_S = optional(Flag.integer(
            "hive_metastore_timeout_s",
            1,
            1,
            3600,
            "How long to wait for the metastore's answer to one call. If empty, as hive-site.xml says, or else "
                    + DEFAULT_TIMEOUT.toSeconds() + "."));
    private static final Flag<Optional<String>> SITE = optional(Flag.string(
            "hive_site",
            "",
            "The path of hive-site.xml. If empty, it is sought in HIVE_CONF_DIR and HADOOP_CONF_DIR."));

    private static final Flag<Optional<String>> PRINCIPAL = optional(
            new Flag<>(
                    "hive_metastore_kerberos_principal",
                    "string",
                    "",
                    ThriftSettings::parsePrincipal,
                    "The metastore's principal, such as hive/_HOST@REALM, if it has Kerberos. If empty, as hive-site.xml says of its own servers."));

    public static final List<Flag<?>> FLAGS = List.of(URIS, TIMEOUT_S, SITE, PRINCIPAL);

    public static ThriftSettings of(Flags flags, Map<String, String> environment) {
        Optional<HiveSite> site = flags.get(SITE)
                .map(Path::of)
                .or(() -> HiveSite.find(environment))
                .map(HiveSite::new);
        return new ThriftSettings(
                flags.get(URIS)
                        .or(() -> site.flatMap(found -> found.addresses(ThriftSettings::parseAddresses)))
                        .orElse(List.of(DEFAULT_ADDRESS)),
                flags.get(TIMEOUT_S)
                        .map(Duration::ofSeconds)
                        .or(() -> site.flatMap(HiveSite::timeout))
                        .orElse(DEFAULT_TIMEOUT),
                flags.get(PRINCIPAL)
                        .or(() -> site.filter(_ -> flags.get(URIS).isEmpty())
                                .flatMap(found -> found.principal(ThriftSettings::parsePrincipal))));
    }

    private static String parsePrincipal(String text) {
        if (!text.matches("[^/@]+/[^/@]+(@[^/@]+)?")) {
            throw new IllegalArgumentException("expected a principal like hive/_HOST@REALM");
        }
        return text;
    }

    /** The same flag, but empty unless it is given. */
    private static <T> Flag<Optional<T>> optional(Flag<T> flag) {
        return new Flag<>(
                flag.name(),
                flag.type(),
                "",
                text -> text.isEmpty()
                        ? Optional.empty()
                        : Optional.of(flag.parser().apply(text)),
                flag.help());
    }

    private static List<URI> parseAddresses(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(ThriftSettings::parseAddress)
                .toList();
    }

    private static URI parseAddress(String text) {
        URI uri = URI.create(text.strip());
        if (!"thrift".equals(uri.getScheme()) || uri.getHost() == null || uri.getPort() < 1 || uri.getPort() > 65535) {
            throw new IllegalArgumentException("expected addresses like thrift://host:9083");
        }
        return uri;
    }
}

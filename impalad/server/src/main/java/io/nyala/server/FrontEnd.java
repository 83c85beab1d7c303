package io.nyala.server;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.Daemon;
import io.nyala.daemon.DaemonFlags;
import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.rpc.Address;
import io.nyala.daemon.statestore.StatestoreSubscriber;
import io.nyala.exec.scan.ScanServices;
import io.nyala.exec.user.UserLibraries;
import io.nyala.metadata.error.NyalaException;
import io.nyala.server.catalog.CachedCatalog;
import io.nyala.server.catalog.CatalogClient;
import io.nyala.server.coordinator.Coordinator;
import io.nyala.server.hs2.Hs2Server;
import io.nyala.server.hs2.Sessions;
import io.nyala.server.session.QueryOptions;
import io.nyala.server.statement.Statements;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** The half of a coordinator that faces clients: the catalog cache, sessions, statements and HiveServer2. */
final class FrontEnd {
    private static final Flag<Integer> HS2_PORT =
            Flag.port("hs2_port", 21050, "The port for clients of the HiveServer2 binary protocol.");
    private static final Flag<QueryOptions> DEFAULT_QUERY_OPTIONS = new Flag<>(
            "default_query_options",
            "options",
            "",
            FrontEnd::parseOptions,
            "The query options that sessions start with, as name=value,name=value.");
    private static final Flag<Integer> CATALOG_TIMEOUT_MS = Flag.integer(
            "catalog_client_rpc_timeout_ms",
            300_000,
            1,
            Integer.MAX_VALUE,
            "How long to wait for catalogd to load a table or to run DDL.");

    static final List<Flag<?>> FLAGS = List.of(
            HS2_PORT,
            DEFAULT_QUERY_OPTIONS,
            DaemonFlags.CATALOG_SERVICE_HOST,
            DaemonFlags.CATALOG_SERVICE_PORT,
            DaemonFlags.MAX_METADATA_STALENESS_S,
            CATALOG_TIMEOUT_MS);

    private FrontEnd() {}

    static void start(
            Daemon daemon,
            StatestoreSubscriber statestore,
            Coordinator coordinator,
            MemoryTracker memory,
            ScanServices scans,
            UserLibraries libraries) {
        Flags flags = daemon.flags();
        Address catalogd =
                new Address(flags.get(DaemonFlags.CATALOG_SERVICE_HOST), flags.get(DaemonFlags.CATALOG_SERVICE_PORT));
        CatalogClient client =
                new CatalogClient(daemon.channels().to(catalogd), Duration.ofMillis(flags.get(CATALOG_TIMEOUT_MS)));
        CachedCatalog catalog = CachedCatalog.start(
                client,
                libraries,
                statestore,
                UUID.randomUUID().toString(),
                DaemonFlags.maxMetadataStaleness(flags),
                daemon.metrics());
        Statements statements = new Statements(catalog, coordinator, memory, scans, daemon.metrics());
        Sessions sessions = new Sessions(statements, flags.get(DEFAULT_QUERY_OPTIONS), daemon.metrics());
        daemon.listen(
                HS2_PORT,
                address ->
                        daemon.own(new Hs2Server(address, sessions, statements)).port());
    }

    private static QueryOptions parseOptions(String text) {
        try {
            return QueryOptions.parse(text);
        } catch (NyalaException e) {
            throw new IllegalArgumentException(e.detail(), e);
        }
    }
}

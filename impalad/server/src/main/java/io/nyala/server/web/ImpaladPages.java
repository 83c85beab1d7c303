package io.nyala.server.web;

import io.nyala.columns.memory.MemoryTracker;
import io.nyala.daemon.Daemon;
import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.web.Refusal;
import io.nyala.daemon.web.Route;
import io.nyala.daemon.web.Site;
import io.nyala.daemon.web.pages.CatalogBrowser;
import io.nyala.daemon.web.pages.SettingsPage;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Facts;
import io.nyala.daemon.web.view.View;
import io.nyala.metadata.filesystem.FileSystems;
import io.nyala.server.catalog.CachedCatalog;
import io.nyala.server.client.Sessions;
import io.nyala.server.membership.Membership;
import io.nyala.server.statement.QueryServices;
import io.nyala.server.statement.Statements;

/** Puts impalad's pages on its site. */
public final class ImpaladPages {
    public static final Flag<Boolean> ENABLE_EDITOR =
            Flag.bool("enable_web_editor", true, "Whether the web UI has an editor that runs SQL.");

    private ImpaladPages() {}

    /** Those of every impalad. */
    public static void addCommon(Site site, Membership membership, MemoryTracker memory, FileSystems fileSystems) {
        BackendsPage backends = new BackendsPage(membership);
        site.add(Route.page("/backends", backends).inMenu("Back ends"));
        site.addDiagnostics(SettingsPage.of(fileSystems.configuration()));
        site.addPanel("/", _ -> backends.capacity().titled("Cluster"));
        site.addPanel(
                "/memz",
                _ -> Facts.tiles()
                        .add("consumption", "Reserved now", Cell.bytes(memory.used()))
                        .add("peak_consumption", "At the peak", Cell.bytes(memory.peak()))
                        .add("mem_limit", "Limit", Cell.bytes(memory.limit()))
                        .titled("Queries"));
    }

    public static void addCoordinator(
            Daemon daemon, Statements statements, Sessions sessions, CachedCatalog catalog, QueryServices services) {
        Site site = daemon.site();
        site.addAssets(ImpaladPages.class, "query.css", "plan.js");
        VisibleQueries visible = new VisibleQueries(statements.queryLog());
        QueriesPage queries = new QueriesPage(visible);
        site.addPanel("/", queries::overview);
        site.add(
                Route.page("/queries", queries).inMenu("Queries").forUsers(),
                Route.page("/inflight_query_ids", queries::runningIds).forUsers(),
                Route.action("/cancel_query", queries::cancel).forUsers());
        QueryPage.all(visible).forEach(route -> site.add(route.forUsers()));
        addEditor(site, new EditorCalls(sessions, statements), daemon.flags().get(ENABLE_EDITOR));
        SessionsPage open = new SessionsPage(sessions);
        CatalogBrowser browser = new CatalogBrowser(new VisibleCatalog(catalog, statements.authorizer()));
        site.add(
                Route.page("/catalog", visit -> browser.addNames(new View("Catalog"), visit))
                        .inMenu("Catalog")
                        .forUsers(),
                Route.page("/catalog_object", browser::table).forUsers(),
                Route.page("/sessions", open).inMenu("Sessions").forUsers(),
                Route.action("/close_session", open::close).forUsers(),
                Route.page("/admission", new AdmissionPage(services.pools(), services.admission(), visible))
                        .inMenu("Admission"));
    }

    private static void addEditor(Site site, EditorCalls calls, boolean isEnabled) {
        if (isEnabled) {
            site.addAssets(
                    ImpaladPages.class, "editor.css", "editor.js", "dom.js", "source.js", "schema.js", "results.js");
            site.add(
                    Route.page("/editor", new EditorPage()).inMenu("SQL editor").forUsers());
            calls.routes().forEach(route -> site.add(route.forUsers()));
        } else {
            site.add(Route.page("/editor", _ -> {
                        throw Refusal.notFound("The SQL editor is turned off by --enable_web_editor=false.");
                    })
                    .forUsers());
        }
    }
}

package io.nyala.daemon.web;

import io.nyala.daemon.security.Identity;
import io.nyala.daemon.web.view.Html;
import io.nyala.daemon.web.view.Link;
import io.nyala.daemon.web.view.View;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What surrounds every page: the head, the menu and the warnings. */
record Frame(String daemon, String hostname, Site site, Supplier<List<String>> exposures) {
    static final List<String> ASSETS = List.of("theme.css", "layout.css", "app.js");

    /** @param visit empty for someone who has not been let in, and is shown nothing about the daemon */
    String document(View view, Link here, Optional<Visit> visit) {
        Html head = Html.tag("head")
                .add(Html.tag("meta").set("charset", "utf-8"))
                .add(Html.tag("meta").set("name", "viewport").set("content", "width=device-width, initial-scale=1"))
                .add(Html.tag("title").add(view.title() + " · Nyala"))
                .add(Html.tag("link").set("rel", "icon").to(Asset.link("icon.svg")))
                .add(Html.script(Asset.link("theme.js")))
                .addEach(ASSETS, Frame::include)
                .addEach(view.assets(), Frame::include);
        Html page = Html.tag("div")
                .addEach(visit.isPresent() ? alarm() : List.of(), alarm -> alarm)
                .add(Html.tag("p", "alarm")
                        .set("id", "offline")
                        .set("role", "alert")
                        .set("hidden", "")
                        .add("The daemon does not answer, so this page may be out of date."))
                .add(view.draw(here));
        String section = view.section().isEmpty() ? here.path() : view.section();
        Html body = Html.tag("body")
                .add(Html.tag("div", "side").add(menu(section, visit)), page)
                .add(Html.tag("div").set("id", "toast").set("role", "status"));
        return "<!DOCTYPE html>" + Html.tag("html").set("lang", "en").add(head, body);
    }

    private static Html include(String asset) {
        return asset.endsWith(".js")
                ? Html.script(Asset.link(asset)).set("type", "module")
                : Html.tag("link").set("rel", "stylesheet").to(Asset.link(asset));
    }

    private List<Html> alarm() {
        List<String> open = exposures.get();
        return open.isEmpty()
                ? List.of()
                : List.of(Html.tag("div", "alarm")
                        .set("id", "exposed")
                        .set("role", "alert")
                        .add(Html.tag("strong").add("This daemon is open to the network without authentication."))
                        .addEach(open, sentence -> Html.tag("p").add(sentence)));
    }

    private Html menu(String section, Optional<Visit> visit) {
        Html brand = Html.link(Link.to("/"))
                .set("class", "brand")
                .add(Html.tag("strong").add("Nyala"));
        Html menu = Html.tag("nav")
                .set("aria-label", "Pages of this daemon")
                .add(Html.tag("button", "unseen skip").set("id", "skip").add("Skip to the content"), brand);
        Html footer = Html.tag("footer");
        visit.ifPresent(known -> {
            brand.add(" " + daemon).add(Html.tag("div", "note").add(hostname));
            menu.addEach(usable(site.ownMenu(), known), route -> entry(route, section))
                    .add(Html.tag("h2").add("Process"))
                    .addEach(usable(site.processMenu(), known), route -> entry(route, section));
            if (known.identity().mechanism() != Identity.Mechanism.NONE) {
                footer.add(Html.tag("p", "note")
                        .add("Signed in as " + known.identity().user()));
            }
        });
        return menu.add(
                footer.add(Html.tag("button", "quiet").set("id", "theme").add("Light or dark")));
    }

    private static List<Route> usable(List<Route> routes, Visit visit) {
        return routes.stream().filter(visit::mayUse).toList();
    }

    private static Html entry(Route route, String section) {
        return Html.link(Link.to(route.path()))
                .setIf(route.path().equals(section), "aria-current", "page")
                .add(route.label());
    }
}

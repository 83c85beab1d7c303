package io.nyala.daemon.web;

import io.nyala.daemon.web.view.Block;
import io.nyala.daemon.web.view.View;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** The pages of a daemon. Its parts add theirs as they start, while the first are already served. */
public final class Site {
    private final Map<String, Route> routes = new ConcurrentHashMap<>();
    private final Map<String, Asset> assets = new ConcurrentHashMap<>();
    private final Map<String, List<Function<Visit, Block>>> panels = new ConcurrentHashMap<>();
    private final List<Route> ownMenu = new CopyOnWriteArrayList<>();
    private final List<Route> processMenu = new CopyOnWriteArrayList<>();

    /** Pages about the daemon's own work, which come first in the menu. */
    public void add(Route... more) {
        add(ownMenu, more);
    }

    /** Pages about the process. */
    public void addDiagnostics(Route... more) {
        add(processMenu, more);
    }

    private void add(List<Route> menu, Route... more) {
        for (Route route : more) {
            if (routes.putIfAbsent(route.path(), route) != null) {
                throw new IllegalArgumentException("two pages have the path " + route.path());
            } else if (!route.label().isEmpty()) {
                menu.add(route);
            }
        }
    }

    /** Serves these resources of the class's package. */
    public void addAssets(Class<?> neighbour, String... names) {
        for (String name : names) {
            assets.put(Asset.link(name).path(), new Asset(neighbour, name));
        }
    }

    /** Adds to the top of {@code /} or {@code /memz}. */
    public void addPanel(String path, Function<Visit, Block> panel) {
        panels.computeIfAbsent(path, _ -> new CopyOnWriteArrayList<>()).add(panel);
    }

    /** Gives the view, with the panels of the visited page added to it. */
    public View withPanels(View view, Visit visit) {
        panels.getOrDefault(visit.here().path(), List.of()).forEach(panel -> view.add(panel.apply(visit)));
        return view;
    }

    Optional<Route> route(String path) {
        return Optional.ofNullable(routes.get(path));
    }

    Optional<Asset> asset(String path) {
        return Optional.ofNullable(assets.get(path));
    }

    List<Route> ownMenu() {
        return List.copyOf(ownMenu);
    }

    List<Route> processMenu() {
        return List.copyOf(processMenu);
    }
}

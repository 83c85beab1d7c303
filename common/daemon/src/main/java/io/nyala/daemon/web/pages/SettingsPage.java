package io.nyala.daemon.web.pages;

import io.nyala.daemon.security.Secrets;
import io.nyala.daemon.web.Page;
import io.nyala.daemon.web.Route;
import io.nyala.daemon.web.Visit;
import io.nyala.daemon.web.view.Cell;
import io.nyala.daemon.web.view.Table;
import io.nyala.daemon.web.view.View;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Hadoop's settings, without their secrets. Variables in them are not expanded, since one may stand for a secret. */
public record SettingsPage(Iterable<Map.Entry<String, String>> settings) implements Page {
    public static Route of(Iterable<Map.Entry<String, String>> settings) {
        return Route.page("/hadoop-varz", new SettingsPage(settings)).inMenu("Hadoop settings");
    }

    @Override
    public View answer(Visit visit) {
        SortedMap<String, String> sorted = new TreeMap<>();
        settings.forEach(
                setting -> sorted.put(setting.getKey(), Secrets.hideValue(setting.getKey(), setting.getValue())));
        return new View("Hadoop settings")
                .lead("The defaults, and what the files in HADOOP_CONF_DIR change.")
                .filtered("Filter settings")
                .add(new Table<>("configs", sorted.entrySet())
                        .column("key", "Setting", setting -> Cell.code(setting.getKey()))
                        .column("value", "Value", setting -> Cell.code(setting.getValue())));
    }
}

package io.nyala.shell.editor;

import java.util.List;

/** The names that can be completed. A list is empty if it cannot be had. */
public interface Names {
    String currentDatabase();

    List<String> databases();

    List<String> tables(String database);

    List<String> columns(String database, String table);

    List<String> functions();

    List<String> queryOptions();
}

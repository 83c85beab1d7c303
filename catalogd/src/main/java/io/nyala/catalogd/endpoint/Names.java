package io.nyala.catalogd.endpoint;

import static io.nyala.catalogd.endpoint.Requests.required;
import static java.util.Objects.requireNonNullElse;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.table.TableName;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names in a request. From version 3 on, clients put their catalog before a database: {@code @hive#sales}. */
final class Names {
    static final String CATALOG = "hive";
    private static final Pattern WITH_CATALOG = Pattern.compile("@([^#]*)#(.*)", Pattern.DOTALL);
    private static final Pattern ALLOWED = Pattern.compile("\\w{1,255}");

    private Names() {}

    static void checkCatalog(@Nullable String catalog) {
        if (catalog != null && !catalog.isEmpty() && !catalog.equalsIgnoreCase(CATALOG)) {
            throw new NyalaException(
                    ErrorCode.UNKNOWN_DATABASE, "no catalog `%s`: the only one is `%s`".formatted(catalog, CATALOG));
        }
    }

    /** Empty if the text names only a catalog. */
    static String withoutCatalog(@Nullable String text) {
        Matcher parts = WITH_CATALOG.matcher(requireNonNullElse(text, ""));
        if (!parts.matches()) {
            return requireNonNullElse(text, "");
        }
        checkCatalog(parts.group(1));
        return parts.group(2);
    }

    static String database(@Nullable String name) {
        return normal(withoutCatalog(name), "the name of a database");
    }

    static String database(@Nullable String catalog, @Nullable String name) {
        checkCatalog(catalog);
        return database(name);
    }

    static TableName table(@Nullable String database, @Nullable String name) {
        return new TableName(database(database), normal(name, "the name of a table"));
    }

    static TableName table(@Nullable String catalog, @Nullable String database, @Nullable String name) {
        checkCatalog(catalog);
        return table(database, name);
    }

    /** To the caches, an empty name would stand for all. */
    private static String normal(@Nullable String name, String what) {
        return required(name == null || name.isBlank() ? null : name, what)
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    /** Glue would take names that Hive cannot use. */
    static void checkNew(String name) {
        if (!ALLOWED.matcher(name).matches()) {
            throw new NyalaException(
                    ErrorCode.INVALID_QUERY,
                    "`%s` is not a valid object name: it takes up to 255 letters, digits and _".formatted(name));
        }
    }
}

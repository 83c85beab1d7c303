package io.nyala.sql;

import io.nyala.metadata.table.TextLayout;
import io.nyala.sql.grammar.ImpalaParser.CachingContext;
import io.nyala.sql.grammar.ImpalaParser.FileFormatContext;
import io.nyala.sql.grammar.ImpalaParser.PropertiesContext;
import io.nyala.sql.grammar.ImpalaParser.RowFormatContext;
import io.nyala.sql.grammar.ImpalaParser.SortColumnsContext;
import io.nyala.sql.grammar.ImpalaParser.StoredAsContext;
import io.nyala.sql.tree.Caching;
import io.nyala.sql.tree.FormatClauses;
import io.nyala.sql.tree.Statement;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the clauses that CREATE TABLE and ALTER TABLE share. */
final class TableClauses {
    private TableClauses() {}

    static FormatClauses format(Optional<FileFormatContext> format, Optional<Token> serde) {
        return new FormatClauses(
                format.map(FileFormatContext::identifier).map(Tokens::identifier),
                format.filter(clause -> clause.input != null)
                        .map(clause -> new FormatClauses.Classes(className(clause.input), className(clause.output))),
                serde.map(TableClauses::className),
                Optional.empty());
    }

    /** The word after STORED BY means what it does after STORED AS. */
    static FormatClauses ofNewTable(Optional<StoredAsContext> stored, Optional<Token> serde) {
        return stored.filter(clause -> clause.BY() != null)
                .map(clause -> new FormatClauses(
                        Optional.ofNullable(clause.identifier()).map(Tokens::identifier),
                        Optional.empty(),
                        serde.map(TableClauses::className),
                        Optional.ofNullable(clause.handler).map(TableClauses::className)))
                .orElseGet(() -> format(stored.map(StoredAsContext::fileFormat), serde));
    }

    private static String className(Token string) {
        String name = Tokens.string(string).strip();
        if (name.isEmpty()) {
            throw Tokens.syntaxError(string, "the name of a class cannot be empty");
        }
        return name;
    }

    /** Those that are listed, and those that ROW FORMAT DELIMITED stands for. */
    static Map<String, String> serdeProperties(
            Optional<RowFormatContext> rowFormat, Optional<PropertiesContext> listed) {
        Map<String, String> properties = new LinkedHashMap<>();
        rowFormat.ifPresent(format -> {
            put(properties, TextLayout.FIELD_DELIMITER, format.fields);
            put(properties, TextLayout.SERIALIZATION_FORMAT, format.fields);
            put(properties, TextLayout.ESCAPE, format.escape);
            put(properties, TextLayout.COLLECTION_DELIMITER, format.items);
            put(properties, TextLayout.MAP_KEY_DELIMITER, format.keys);
            put(properties, TextLayout.LINE_DELIMITER, format.lines);
            put(properties, TextLayout.NULL_MARKER, format.nulls);
        });
        listed.map(TableClauses::properties).ifPresent(properties::putAll);
        return Collections.unmodifiableMap(properties);
    }

    static Map<String, String> properties(@Nullable PropertiesContext context) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (context != null) {
            context.property().forEach(property -> put(properties, Tokens.string(property.key), property.value));
        }
        return Collections.unmodifiableMap(properties);
    }

    private static void put(Map<String, String> properties, String key, @Nullable Token value) {
        if (value != null) {
            properties.put(key, Tokens.string(value));
        }
    }

    static Caching caching(CachingContext clause) {
        if (clause.UNCACHED() != null) {
            return new Caching(Optional.empty(), 0);
        }
        String pool = Tokens.string(clause.STRING().getSymbol());
        if (pool.isEmpty()) {
            throw Tokens.syntaxError(clause.STRING().getSymbol(), "the name of a cache pool cannot be empty");
        }
        String replication = clause.NUMBER() == null ? "" : clause.NUMBER().getText();
        if (!replication.matches("|[1-9]\\d{0,3}")) {
            throw Tokens.syntaxError(clause.stop, "the replication must be a whole number from 1 to 9999");
        }
        return new Caching(Optional.of(pool), replication.isEmpty() ? 0 : Integer.parseInt(replication));
    }

    static Statement.SortBy sortBy(SortColumnsContext clause) {
        return new Statement.SortBy(
                clause.ZORDER() != null,
                clause.identifier().stream().map(Tokens::identifier).toList());
    }
}

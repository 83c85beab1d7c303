package io.nyala.sql;

import static io.nyala.sql.Tokens.identifier;
import static io.nyala.sql.Tokens.identifiers;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import io.nyala.sql.grammar.ImpalaParser.ClusteredByContext;
import io.nyala.sql.grammar.ImpalaParser.ColumnDefinitionContext;
import io.nyala.sql.grammar.ImpalaParser.ColumnOptionContext;
import io.nyala.sql.grammar.ImpalaParser.KeyOptionsContext;
import io.nyala.sql.grammar.ImpalaParser.PrimaryKeyContext;
import io.nyala.sql.grammar.ImpalaParser.TableElementContext;
import io.nyala.sql.grammar.ImpalaParser.TableKeyContext;
import io.nyala.sql.tree.Bucketing;
import io.nyala.sql.tree.Identifier;
import io.nyala.sql.tree.TableKey;
import java.util.List;
import java.util.Optional;

/** Builds the keys and the buckets of CREATE TABLE. */
final class TableLayoutClauses {
    /** Impala's limit. */
    private static final int MAX_BUCKETS = 9999;

    private TableLayoutClauses() {}

    static Optional<TableKey> key(TableElementContext element) {
        ColumnDefinitionContext column = element.columnDefinition();
        if (column != null) {
            return ColumnBuilder.option(column.columnOption(), ColumnOptionContext::primaryKey)
                    .map(option -> primaryKey(
                            option.primaryKey(), List.of(identifier(column.identifier())), option.keyOptions()));
        } else if (element.primaryKey() != null) {
            return Optional.of(primaryKey(element.primaryKey(), identifiers(element.own), element.keyOptions()));
        }
        TableKey.Parent parent =
                new TableKey.Parent(Tokens.tableName(element.qualifiedName()), identifiers(element.theirs));
        return Optional.of(new TableKey(
                identifiers(element.own), Optional.of(parent), relies(element.keyOptions()), /* unique= */ true));
    }

    static TableKey key(TableKeyContext clause) {
        return primaryKey(clause.primaryKey(), identifiers(clause.identifierList()), clause.keyOptions());
    }

    private static TableKey primaryKey(PrimaryKeyContext words, List<Identifier> columns, KeyOptionsContext options) {
        return new TableKey(columns, Optional.empty(), relies(options), words.NON() == null);
    }

    private static boolean relies(KeyOptionsContext options) {
        if (options.ENABLE() != null || options.VALIDATE() != null) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED,
                    Tokens.position(options.start),
                    "a key with ENABLE or VALIDATE is not supported, since nothing enforces it");
        }
        return options.RELY() != null;
    }

    static Bucketing bucketing(ClusteredByContext clause) {
        String digits = clause.NUMBER().getText();
        int count = digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : 0;
        if (count < 1 || count > MAX_BUCKETS) {
            throw Tokens.syntaxError(
                    clause.NUMBER().getSymbol(), "the number of buckets must be from 1 to " + MAX_BUCKETS);
        }
        return new Bucketing(
                identifiers(clause.identifierList()),
                clause.sortedBy() == null
                        ? List.of()
                        : clause.sortedBy().bucketOrder().stream()
                                .map(order -> new Bucketing.Order(identifier(order.identifier()), order.DESC() != null))
                                .toList(),
                count);
    }
}

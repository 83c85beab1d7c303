package io.nyala.integration.random;

import io.nyala.metadata.type.SqlType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;

/** The types of generated columns. Each has few values, so that joins match and groups repeat. */
enum Kind {
    NUMBER(SqlType.INT),
    MONEY(SqlType.decimal(9, 2)),
    TEXT(SqlType.STRING),
    DAY(SqlType.DATE);

    private static final List<String> WORDS = List.of("", "a", "ab", "b", "bcdefghijk", "bcdefghijz");

    @SuppressWarnings("ImmutableEnumChecker") // A SqlType copies its list.
    final SqlType type;

    Kind(SqlType type) {
        this.type = type;
    }

    Object value(Random random) {
        return switch (this) {
            case NUMBER -> random.nextInt(9) - 2;
            case MONEY -> BigDecimal.valueOf(50L * (random.nextInt(9) - 2), 2);
            case TEXT -> WORDS.get(random.nextInt(WORDS.size()));
            case DAY -> LocalDate.of(1999, 12, 29).plusDays(random.nextInt(6));
        };
    }

    String literal(Random random) {
        Object value = value(random);
        return switch (this) {
            case NUMBER, MONEY -> "(" + value + ")";
            case TEXT -> "'" + value + "'";
            case DAY -> "date '" + value + "'";
        };
    }
}

package io.nyala.sql.tree;

import java.util.Optional;

/**
 * What a statement says about the format of files. The parser checks neither names nor classes.
 *
 * @param name the word after STORED AS, STORED BY or SET FILEFORMAT
 * @param classes what stands in place of that word
 * @param serde the class after SERDE
 * @param handler the class after STORED BY
 */
public record FormatClauses(
        Optional<Identifier> name, Optional<Classes> classes, Optional<String> serde, Optional<String> handler) {
    public static final FormatClauses NONE =
            new FormatClauses(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    public record Classes(String input, String output) {}
}

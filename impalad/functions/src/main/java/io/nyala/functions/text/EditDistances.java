package io.nyala.functions.text;

import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;

/** How alike two strings are, byte by byte. The work is quadratic, so as in Impala each may have 255 bytes. */
public final class EditDistances {
    private static final int MAX_BYTES = 255;
    private static final int MAX_PREFIX = 4;
    private static final double DEFAULT_SCALING = 0.1;
    private static final double MAX_SCALING = 0.25;
    private static final double DEFAULT_THRESHOLD = 0.7;

    /** Room to work in. */
    public static final class Tables {
        /** The last three rows of the table of distances between prefixes. */
        private final int[][] rows = new int[3][MAX_BYTES + 1];

        private final boolean[] paired = new boolean[MAX_BYTES];
        private final byte[] pairedBytes = new byte[MAX_BYTES];
    }

    private EditDistances() {}

    @Scalar(
            name = {"levenshtein", "le_dst"},
            doc = "The fewest insertions, deletions and changes of a byte that turn one string into the other.",
            example = "levenshtein('kitten', 'sitting') -> 3")
    public static int levenshtein(Text a, Text b, Tables tables) {
        return edits(a, b, false, tables);
    }

    @Scalar(
            name = {"damerau_levenshtein", "dle_dst"},
            doc = "levenshtein(), where swapping two neighbours is one step too. No byte is edited twice.",
            example = "damerau_levenshtein('nyala', 'naylo') -> 2")
    public static int damerauLevenshtein(Text a, Text b, Tables tables) {
        return edits(a, b, true, tables);
    }

    private static int edits(Text a, Text b, boolean swaps, Tables tables) {
        checkLengths(a, b);
        for (int j = 0; j <= b.length(); j++) {
            tables.rows[0][j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            int[] row = tables.rows[i % 3];
            int[] above = tables.rows[(i + 2) % 3];
            int[] twoAbove = tables.rows[(i + 1) % 3];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int change = above[j - 1] + (a.at(i - 1) == b.at(j - 1) ? 0 : 1);
                row[j] = Math.min(change, Math.min(above[j], row[j - 1]) + 1);
                if (swaps && i > 1 && j > 1 && a.at(i - 1) == b.at(j - 2) && a.at(i - 2) == b.at(j - 1)) {
                    row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
                }
            }
        }
        return tables.rows[a.length() % 3][b.length()];
    }

    @Scalar(
            name = {"jaro_similarity", "jaro_sim"},
            doc = "The Jaro similarity, from 0 to 1 for equal strings.",
            example = "jaro_similarity('abcd', 'axyz') -> 0.5")
    public static double jaroSimilarity(Text a, Text b, Tables tables) {
        checkLengths(a, b);
        if (a.contentEquals(b)) {
            return 1;
        }
        int pairs = pair(a, b, tables);
        if (pairs == 0) {
            return 0;
        }
        int misplaced = 0;
        int next = 0;
        for (int j = 0; j < b.length(); j++) {
            if (tables.paired[j] && b.at(j) != tables.pairedBytes[next++]) {
                misplaced++;
            }
        }
        double common = pairs;
        return 1.0 / 3.0 * (common / a.length() + common / b.length() + (common - misplaced / 2.0) / common);
    }

    /** Pairs each byte of {@code a} with the first free equal byte near its place in {@code b}, and counts them. */
    private static int pair(Text a, Text b, Tables tables) {
        int reach = Math.max(0, Math.max(a.length(), b.length()) / 2 - 1);
        Arrays.fill(tables.paired, 0, b.length(), false);
        int pairs = 0;
        for (int i = 0; i < a.length(); i++) {
            for (int j = Math.max(0, i - reach); j < Math.min(b.length(), i + reach + 1); j++) {
                if (!tables.paired[j] && a.at(i) == b.at(j)) {
                    tables.paired[j] = true;
                    tables.pairedBytes[pairs++] = a.at(i);
                    break;
                }
            }
        }
        return pairs;
    }

    @Scalar(
            name = {"jaro_distance", "jaro_dst"},
            doc = "One minus jaro_similarity().",
            example = "jaro_distance('abc', 'xyz') -> 1")
    public static double jaroDistance(Text a, Text b, Tables tables) {
        return 1 - jaroSimilarity(a, b, tables);
    }

    @Scalar(
            name = {"jaro_winkler_similarity", "jw_sim"},
            doc = "jaro_similarity(), raised for up to four equal first bytes. Optional are the weight of each, 0.1 by"
                    + " default and at most 0.25, and the similarity above which they count, 0.7 by default.",
            example = "jaro_winkler_similarity('abcd', 'axyz', 0.25, 0) -> 0.625")
    public static double winklerSimilarity(Text a, Text b, double scaling, double threshold, Tables tables) {
        checkRange("scaling factor", scaling, MAX_SCALING);
        checkRange("boost threshold", threshold, 1);
        double similarity = jaroSimilarity(a, b, tables);
        int limit = similarity > threshold ? Math.min(MAX_PREFIX, Math.min(a.length(), b.length())) : 0;
        int prefix = 0;
        while (prefix < limit && a.at(prefix) == b.at(prefix)) {
            prefix++;
        }
        return similarity + prefix * scaling * (1 - similarity);
    }

    @Scalar(name = {"jaro_winkler_similarity", "jw_sim"})
    public static double winklerSimilarity(Text a, Text b, double scaling, Tables tables) {
        return winklerSimilarity(a, b, scaling, DEFAULT_THRESHOLD, tables);
    }

    @Scalar(name = {"jaro_winkler_similarity", "jw_sim"})
    public static double winklerSimilarity(Text a, Text b, Tables tables) {
        return winklerSimilarity(a, b, DEFAULT_SCALING, tables);
    }

    @Scalar(
            name = {"jaro_winkler_distance", "jw_dst"},
            doc = "One minus jaro_winkler_similarity().",
            example = "jaro_winkler_distance('abcd', 'axyz', 0.25, 0) -> 0.375")
    public static double winklerDistance(Text a, Text b, double scaling, double threshold, Tables tables) {
        return 1 - winklerSimilarity(a, b, scaling, threshold, tables);
    }

    @Scalar(name = {"jaro_winkler_distance", "jw_dst"})
    public static double winklerDistance(Text a, Text b, double scaling, Tables tables) {
        return 1 - winklerSimilarity(a, b, scaling, tables);
    }

    @Scalar(name = {"jaro_winkler_distance", "jw_dst"})
    public static double winklerDistance(Text a, Text b, Tables tables) {
        return 1 - winklerSimilarity(a, b, tables);
    }

    private static void checkLengths(Text a, Text b) {
        int longer = Math.max(a.length(), b.length());
        if (longer > MAX_BYTES) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "an edit distance takes strings of up to " + MAX_BYTES + " bytes, but one has " + longer);
        }
    }

    private static void checkRange(String name, double value, double max) {
        if (!(value >= 0 && value <= max)) {
            throw new NyalaException(
                    ErrorCode.INVALID_VALUE,
                    "the Jaro-Winkler " + name + " must be from 0 to " + max + ", not " + value);
        }
    }
}

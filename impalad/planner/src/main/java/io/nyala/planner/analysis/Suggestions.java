package io.nyala.planner.analysis;

import java.util.Comparator;
import java.util.stream.Stream;

/** Finds the name that a misspelt one was probably meant to be. */
final class Suggestions {
    private static final int LETTERS_PER_SLIP = 3;
    private static final int MAX_SLIPS = 3;
    private static final int MAX_NAME_LENGTH = 256;

    private Suggestions() {}

    /** A sentence to append to an error, or nothing if no candidate is close. */
    static String didYouMean(String name, Stream<String> candidates) {
        int allowed = Math.min(name.length() / LETTERS_PER_SLIP, MAX_SLIPS);
        return candidates
                .filter(known ->
                        known.length() <= MAX_NAME_LENGTH && Math.abs(known.length() - name.length()) <= allowed)
                .filter(known -> !known.equals(name) && slips(name, known) <= allowed)
                .min(Comparator.comparingInt((String known) -> slips(name, known))
                        .thenComparing(known -> known))
                .map(known -> ". Did you mean `" + known + "`?")
                .orElse("");
    }

    /** How many letters must be added, dropped, changed or swapped with a neighbour. */
    private static int slips(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int changed = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(changed, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}

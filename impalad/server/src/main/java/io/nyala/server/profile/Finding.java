package io.nyala.server.profile;

import java.util.OptionalInt;

/**
 * Something that made a statement slower than it had to be.
 *
 * @param node the plan node where it shows, if it is one
 * @param observation what was seen, with its figures
 * @param advice what to do about it
 */
public record Finding(Kind kind, OptionalInt node, String observation, String advice) {
    public enum Kind {
        SKEW("Skew"),
        SPILLING("Spilling"),
        BAD_ESTIMATE("Bad estimate"),
        EXPLODING_JOIN("Exploding join"),
        SMALL_FILES("Small files"),
        REMOTE_READS("Remote reads"),
        QUEUED("Queued"),
        SLOW_PLANNING("Slow planning"),
        SLOW_CLIENT("Slow client");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }
}

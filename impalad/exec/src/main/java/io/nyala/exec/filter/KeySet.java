package io.nyala.exec.filter;

/** A test for membership that never refuses a member. */
sealed interface KeySet permits Bitmap, BloomFilter, KeySet.Everything {
    /** For a build side so big that a filter would cost more than it saves. */
    record Everything() implements KeySet {}

    /** A set that admits whatever either admits. */
    static KeySet union(KeySet left, KeySet right) {
        if (left instanceof Everything || right instanceof Everything) {
            return new Everything();
        }
        if (left instanceof Bitmap first && right instanceof Bitmap second) {
            Bitmap both = first.union(second);
            if (both != null) {
                return both;
            }
        }
        int words = Math.max(bloomWords(left), bloomWords(right));
        BloomFilter union = new BloomFilter(new long[words]);
        union.addAll(left);
        union.addAll(right);
        return union;
    }

    private static int bloomWords(KeySet keys) {
        return keys instanceof Bitmap bitmap
                ? BloomFilter.wordsFor(2 * bitmap.cardinality())
                : ((BloomFilter) keys).words().length;
    }
}

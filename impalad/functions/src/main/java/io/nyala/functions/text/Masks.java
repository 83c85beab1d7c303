package io.nyala.functions.text;

import static io.nyala.functions.call.Setting.UTF8_MODE;

import io.nyala.functions.call.Arguments;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.call.Timestamp;

/**
 * The functions that Apache Ranger's masking policies call, with Impala's signatures. A character to mask with is a
 * string, of which the first counts, or a code. See {@link Masking} for the options.
 */
public final class Masks {
    private static final String CHARACTERS = "STRING, STRING, STRING, STRING";
    private static final String CODES = "INT, INT, INT, INT, INT";
    private static final String CHARACTERS_AND_DIGIT = CHARACTERS + ", INT";
    private static final String CODES_AND_CHARACTER = "INT, INT, INT, STRING";
    private static final String AS_RANGER = "STRING, STRING, STRING, INT, STRING";
    private static final String FIELDS = ", INT, INT, INT";
    private static final String TO_TEXT = ", BOOLEAN -> STRING";

    // The signatures of the functions that take a count.
    private static final String TEXT_1 = "STRING" + TO_TEXT;
    private static final String TEXT_2 = "STRING, INT" + TO_TEXT;
    private static final String TEXT_3 = "STRING, INT, " + CHARACTERS + TO_TEXT;
    private static final String TEXT_4 = "STRING, INT, " + CODES_AND_CHARACTER + TO_TEXT;
    private static final String TEXT_5 = "STRING, INT, " + CHARACTERS_AND_DIGIT + TO_TEXT;
    private static final String TEXT_6 = "STRING, INT, " + AS_RANGER + TO_TEXT;
    private static final String TEXT_7 = "STRING, INT, " + CODES + TO_TEXT;
    private static final String NUMBER_1 = "BIGINT -> BIGINT";
    private static final String NUMBER_2 = "BIGINT, INT -> BIGINT";
    private static final String NUMBER_3 = "BIGINT, INT, " + CHARACTERS_AND_DIGIT + " -> BIGINT";
    private static final String NUMBER_4 = "BIGINT, INT, " + AS_RANGER + " -> BIGINT";
    private static final String NUMBER_5 = "BIGINT, INT, " + CODES + " -> BIGINT";

    private static final int DEFAULT_COUNT = 4;

    private Masks() {}

    @Scalar(
            name = "mask",
            types = {
                "STRING" + TO_TEXT,
                "STRING, " + CHARACTERS + TO_TEXT,
                "STRING, " + CODES_AND_CHARACTER + TO_TEXT,
                "STRING, " + CHARACTERS_AND_DIGIT + TO_TEXT,
                "STRING, " + AS_RANGER + TO_TEXT,
                "STRING, " + CODES + TO_TEXT,
                "STRING, " + CHARACTERS_AND_DIGIT + FIELDS + TO_TEXT,
                "STRING, " + AS_RANGER + FIELDS + TO_TEXT,
                "STRING, " + CODES + FIELDS + TO_TEXT
            },
            settings = UTF8_MODE,
            doc = "Hides a value. Optional are what stands for capitals (X), small letters (x), digits (n) and other"
                    + " characters (-1, which keeps them); for a number's digits (1); and for a date's day (1),"
                    + " month (0, January) and year (1). Other types give NULL.",
            example = "mask('Ab-12') -> Xx-nn")
    public static void mask(Text text, Arguments options, TextBuilder result) {
        Masking.text(text, 0, Long.MAX_VALUE, options, 0, result);
    }

    @Scalar(
            name = "mask",
            types = {
                "BIGINT -> BIGINT",
                "BIGINT, " + CHARACTERS_AND_DIGIT + " -> BIGINT",
                "BIGINT, " + AS_RANGER + " -> BIGINT",
                "BIGINT, " + CODES + " -> BIGINT",
                "BIGINT, " + CHARACTERS_AND_DIGIT + FIELDS + " -> BIGINT",
                "BIGINT, " + AS_RANGER + FIELDS + " -> BIGINT",
                "BIGINT, " + CODES + FIELDS + " -> BIGINT"
            })
    public static long mask(long number, Arguments options) {
        return Masking.number(number, 0, Long.MAX_VALUE, options, 0);
    }

    @Scalar(
            name = "mask",
            types = {
                "DATE -> DATE",
                "DATE, " + CHARACTERS_AND_DIGIT + ", INT -> DATE",
                "DATE, " + CHARACTERS_AND_DIGIT + ", INT, INT -> DATE",
                "DATE, " + CHARACTERS_AND_DIGIT + FIELDS + " -> DATE",
                "DATE, " + AS_RANGER + FIELDS + " -> DATE",
                "DATE, " + CODES + FIELDS + " -> DATE"
            })
    public static long maskDate(int day, Arguments options, Nulls nulls) {
        return Masking.date(day, options, 0, nulls);
    }

    @Scalar(
            name = "mask_first_n",
            types = {TEXT_1, TEXT_2, TEXT_3, TEXT_4, TEXT_5, TEXT_6, TEXT_7},
            settings = UTF8_MODE,
            doc = "mask() of the first characters or digits: as many as the second argument says, or 4.",
            example = "mask_first_n('AbcdBc-12') -> XxxxBc-12")
    public static void maskFirst(Text text, Arguments options, TextBuilder result) {
        Masking.text(text, 0, count(options, 1), options, 1, result);
    }

    @Scalar(
            name = "mask_first_n",
            types = {NUMBER_1, NUMBER_2, NUMBER_3, NUMBER_4, NUMBER_5})
    public static long maskFirst(long number, Arguments options) {
        return Masking.number(number, 0, count(options, 0), options, 1);
    }

    @Scalar(
            name = "mask_last_n",
            types = {TEXT_1, TEXT_2, TEXT_3, TEXT_4, TEXT_5, TEXT_6, TEXT_7},
            settings = UTF8_MODE,
            doc = "mask() of the last characters or digits: as many as the second argument says, or 4.",
            example = "mask_last_n('AbcdBc-12') -> AbcdBx-nn")
    public static void maskLast(Text text, Arguments options, TextBuilder result) {
        Masking.text(text, Masking.length(text, options) - count(options, 1), Long.MAX_VALUE, options, 1, result);
    }

    @Scalar(
            name = "mask_last_n",
            types = {NUMBER_1, NUMBER_2, NUMBER_3, NUMBER_4, NUMBER_5})
    public static long maskLast(long number, Arguments options) {
        return Masking.number(number, Masking.length(number) - count(options, 0), Long.MAX_VALUE, options, 1);
    }

    @Scalar(
            name = "mask_show_first_n",
            types = {TEXT_1, TEXT_2, TEXT_3, TEXT_4, TEXT_5, TEXT_6, TEXT_7},
            settings = UTF8_MODE,
            doc = "mask() of all that mask_first_n() leaves.",
            example = "mask_show_first_n('AbcdBc-12') -> AbcdXx-nn")
    public static void maskAllButFirst(Text text, Arguments options, TextBuilder result) {
        Masking.text(text, count(options, 1), Long.MAX_VALUE, options, 1, result);
    }

    @Scalar(
            name = "mask_show_first_n",
            types = {NUMBER_1, NUMBER_2, NUMBER_3, NUMBER_4, NUMBER_5})
    public static long maskAllButFirst(long number, Arguments options) {
        return Masking.number(number, count(options, 0), Long.MAX_VALUE, options, 1);
    }

    @Scalar(
            name = "mask_show_last_n",
            types = {TEXT_1, TEXT_2, TEXT_3, TEXT_4, TEXT_5, TEXT_6, TEXT_7},
            settings = UTF8_MODE,
            doc = "mask() of all that mask_last_n() leaves.",
            example = "mask_show_last_n('AbcdBc-12') -> XxxxXc-12")
    public static void maskAllButLast(Text text, Arguments options, TextBuilder result) {
        Masking.text(text, 0, Masking.length(text, options) - count(options, 1), options, 1, result);
    }

    @Scalar(
            name = "mask_show_last_n",
            types = {NUMBER_1, NUMBER_2, NUMBER_3, NUMBER_4, NUMBER_5})
    public static long maskAllButLast(long number, Arguments options) {
        return Masking.number(number, 0, Masking.length(number) - count(options, 0), options, 1);
    }

    /** The first of the options, if the call has more arguments there than its settings. */
    private static long count(Arguments options, int settings) {
        return options.size() > settings ? options.integer(0) : DEFAULT_COUNT;
    }

    @Scalar(
            name = {"mask_first_n", "mask_last_n", "mask_show_first_n", "mask_show_last_n"},
            types = "DATE, INT, " + AS_RANGER + " -> DATE")
    public static long maskWholeDate(int day, Arguments options, Nulls nulls) {
        return Masking.date(day, options, 1, nulls);
    }

    @Scalar(
            name = "mask_hash",
            doc = "The SHA-256 digest of a string. Other types give NULL.",
            example = "left(mask_hash('abc'), 8) -> ba7816bf")
    public static void maskHash(Text text, Digests.Digester digester, TextBuilder result) {
        Digests.sha2(text, 256, digester, result);
    }

    @Scalar(
            name = "mask",
            types = {"T -> T", "T, " + AS_RANGER + FIELDS + " -> T"},
            where = "BOOLEAN|DOUBLE")
    public static int maskOther(Nulls nulls) {
        return nulls.returnNull();
    }

    @Scalar(
            name = "mask",
            types = {"T -> T", "T, " + AS_RANGER + FIELDS + " -> T"},
            where = "TIMESTAMP")
    public static void maskOther(Nulls nulls, Timestamp result) {
        nulls.returnNull();
    }

    @Scalar(
            name = {"mask_first_n", "mask_last_n", "mask_show_first_n", "mask_show_last_n"},
            types = "T, INT, " + AS_RANGER + " -> T",
            where = "BOOLEAN|DOUBLE")
    public static int maskPartOfOther(Nulls nulls) {
        return nulls.returnNull();
    }

    @Scalar(
            name = {"mask_first_n", "mask_last_n", "mask_show_first_n", "mask_show_last_n"},
            types = "T, INT, " + AS_RANGER + " -> T",
            where = "TIMESTAMP")
    public static void maskPartOfOther(Nulls nulls, Timestamp result) {
        nulls.returnNull();
    }

    @Scalar(name = "mask_hash", types = "T -> T", where = "BOOLEAN|BIGINT|DOUBLE|DATE")
    public static int hashOther(Nulls nulls) {
        return nulls.returnNull();
    }

    @Scalar(name = "mask_hash", types = "T -> T", where = "TIMESTAMP")
    public static void hashOther(Nulls nulls, Timestamp result) {
        nulls.returnNull();
    }
}

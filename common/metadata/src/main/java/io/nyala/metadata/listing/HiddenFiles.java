package io.nyala.metadata.listing;

import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names under which writers keep unfinished work and their own records beside the data. */
public final class HiddenFiles {
    private static final Pattern PARTITION_PREFIX = Pattern.compile("\\w+=");

    private HiddenFiles() {}

    public static boolean isHiddenFile(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return hasHiddenPrefix(name)
                || lowerCase.endsWith(".tmp")
                || lowerCase.endsWith("._copying_")
                || lowerCase.endsWith(".copying");
    }

    public static boolean isHiddenDirectory(String name) {
        return (hasHiddenPrefix(name) || name.startsWith("-tmp."))
                && !PARTITION_PREFIX.matcher(name).lookingAt();
    }

    /** Only some of the files beside such a log are current, so they must not pass for a plain table's. */
    static void refuseDeltaLog(String directory, String child) {
        if (child.equals("_delta_log")) {
            throw new NyalaException(
                    ErrorCode.NOT_SUPPORTED, "cannot read " + directory + ": Nyala does not support Delta Lake tables");
        }
    }

    private static boolean hasHiddenPrefix(String name) {
        return name.startsWith(".") || name.startsWith("_");
    }
}

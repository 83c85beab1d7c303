package io.nyala.shell.output;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
public final class Glyphs {
    private static final int FIRST_JOINING = 0x300;
    private static final int EMOJI_PRESENTATION = 0xFE0F;
    private static final Pattern CLUSTER = Pattern.compile("\\X");

    private Glyphs() {}

    /** Spells out what would command a terminal or reorder the text around it. Line feeds and tabs stay. */
    public static String harmless(String text) {
        int at = 0;
        while (at < text.length() && !needsSpelling(text.charAt(at))) {
            at++;
        }
        if (at == text.length()) {
            return text;
        }
        StringBuilder shown = new StringBuilder().append(text, 0, at);
        for (; at < text.length(); at++) {
            char c = text.charAt(at);
            if (!needsSpelling(c)) {
                shown.append(c);
            } else if (Character.isISOControl(c)) {
                shown.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
            } else {
                shown.append("\\u").append(HexFormat.of().toHexDigits(c));
            }
        }
        return shown.toString();
    }

    private static boolean needsSpelling(char c) {
        return c != '\n' && c != '\t' && isControl(c);
    }

    /** With the separators of lines and paragraphs, and the overrides and isolates of the direction of writing. */
    public static boolean isControl(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    /** The lines of a value, each of which has a known width. */
    static List<String> lines(String value) {
        String shown = harmless(value).replace("\t", "\\t");
        return shown.indexOf('\n') < 0 ? List.of(shown) : List.of(shown.split("\n", -1));
    }

    /** The columns that a line without control characters takes. */
    public static int width(String line) {
        int plain = 0;
        while (plain < line.length() && line.charAt(plain) < FIRST_JOINING) {
            plain++;
        }
        if (plain == line.length()) {
            return plain;
        }
        int width = 0;
        for (Matcher cluster = CLUSTER.matcher(line); cluster.find(); ) {
            width += widthOfCluster(cluster.group());
        }
        return width;
    }

    /** As much of the start of a line as fits. */
    public static String fitted(String line, int columns) {
        int width = 0;
        for (Matcher cluster = CLUSTER.matcher(line); cluster.find(); ) {
            width += widthOfCluster(cluster.group());
            if (width > columns) {
                return line.substring(0, cluster.start());
            }
        }
        return line;
    }

    /** An emoji is one wide picture, of however many characters it is made. */
    private static int widthOfCluster(String cluster) {
        int first = cluster.codePointAt(0);
        int sum = 0;
        for (int at = 0; at < cluster.length(); ) {
            int next = cluster.codePointAt(at);
            boolean makesPicture = Character.isEmojiPresentation(next) || next == EMOJI_PRESENTATION;
            if (makesPicture && Character.isEmoji(first)) {
                return 2;
            }
            sum += Math.max(0, WCWidth.wcwidth(next));
            at += Character.charCount(next);
        }
        return sum;
    }
}

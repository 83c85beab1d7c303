package io.nyala.server.statement;

import io.nyala.metadata.error.NyalaException;
import io.nyala.metadata.error.Position;

/** A failure as a client sees it: the message and, if it has a position, that line with a caret below it. */
public final class ErrorReport {
    /** How much of a long line is shown on each side of the position. */
    private static final int CONTEXT = 80;

    private static final String INDENT = "  ";
    private static final String ELLIPSIS = "...";

    private ErrorReport() {}

    public static String format(NyalaException error, String sql) {
        return error.getMessage()
                + error.position().map(position -> excerpt(position, sql)).orElse("");
    }

    private static String excerpt(Position position, String sql) {
        String[] lines = sql.split("\r?\n", -1);
        if (position.line() < 1 || position.line() > lines.length) {
            return "";
        }
        int[] line = lines[position.line() - 1].codePoints().toArray();
        int place = Math.clamp(position.column() - 1, 0, line.length);
        int from = Math.max(0, place - CONTEXT);
        int to = Math.min(line.length, place + CONTEXT);
        String before = INDENT + (from > 0 ? ELLIPSIS : "") + new String(line, from, place - from);
        String after = new String(line, place, to - place) + (to < line.length ? ELLIPSIS : "");
        // Tabs stay, so that the caret lines up however wide they are shown.
        return "\n" + before + after + "\n" + before.replaceAll("[^\t]", " ") + "^";
    }
}

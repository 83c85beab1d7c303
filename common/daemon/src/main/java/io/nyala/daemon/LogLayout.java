package io.nyala.daemon;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.LayoutBase;
import io.nyala.daemon.rpc.QueryIdHeader;
import io.nyala.daemon.security.Secrets;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;

/**
 * The form of the log. An event is one line, whatever users have put into its text, so none of them can forge another.
 * Only a stack trace adds lines, and each of those starts with a tab.
 */
public final class LogLayout extends LayoutBase<ILoggingEvent> {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());
    private static final int LEVEL_WIDTH = 5;

    @Override
    public String doLayout(ILoggingEvent event) {
        return line(event);
    }

    /** With its stack trace, and the final line break. */
    public static String line(ILoggingEvent event) {
        StringBuilder line = new StringBuilder(256);
        TIME.formatTo(event.getInstant(), line);
        String level = event.getLevel().toString();
        line.append(' ').append(level).repeat(' ', LEVEL_WIDTH - level.length()).append(" [");
        escape(event.getThreadName(), line);
        String id = event.getMDCPropertyMap().get(QueryIdHeader.LOG_KEY);
        String tag = id == null ? "" : "[" + id + "] ";
        String logger = event.getLoggerName();
        line.append("] ")
                .append(tag)
                .append(logger, logger.lastIndexOf('.') + 1, logger.length())
                .append(": ");
        escape(Secrets.hide(String.valueOf(event.getFormattedMessage())), line);
        IThrowableProxy failure = event.getThrowableProxy();
        if (failure != null) {
            Secrets.hide(ThrowableProxyUtil.asString(failure))
                    .lines()
                    .forEach(part -> escape(part, line.append("\n\t").append(tag)));
        }
        return line.append('\n').toString();
    }

    /** Besides line breaks: what moves a terminal's cursor, and what reorders the text around it. */
    private static void escape(String text, StringBuilder line) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || c == '\r') {
                line.append(c == '\n' ? "\\n" : "\\r");
            } else if (c != '\t' && (c < ' ' || c > '~') && isInvisible(c)) {
                line.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                line.append(c);
            }
        }
    }

    private static boolean isInvisible(char c) {
        int type = Character.getType(c);
        return type == Character.CONTROL
                || type == Character.FORMAT
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR;
    }
}

package io.nyala.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class LogLayoutTest {
    private static final String FORGED = "2030-01-01 00:00:00.000 INFO  [main] Daemon: all is well";

    @Test
    void aLineHasTheQueryIdIfThereIsOne() {
        assertThat(line("done", null, Map.of("query_id", "1:2")))
                .matches("[-0-9]{10} [:.0-9]{12} INFO  \\[t] \\[1:2] Thing: done\n");
        assertThat(line("fertig, größer 😀", null, Map.of())).endsWith(" [t] Thing: fertig, größer 😀\n");
    }

    @Test
    void aUsersTextCannotStartALineOrMoveTheCursor() {
        String unseen = new String(new int[] {0x1b, 0x85, 0x2028, 0x202e, 0}, 0, 5);

        assertThat(line("a\r\n" + FORGED + unseen, null, Map.of()))
                .endsWith("Thing: a\\r\\n" + FORGED + "\\u001b\\u0085\\u2028\\u202e\\u0000\n")
                .hasLineCount(1);
    }

    @Test
    void everyLineOfAStackTraceIsIndentedAndTagged() {
        Exception failure = new IllegalStateException("x\n" + FORGED, new RuntimeException("y\r" + FORGED));

        assertThat(line("failed", failure, Map.of("query_id", "1:2")).lines().skip(1))
                .hasSizeGreaterThan(4)
                .allMatch(line -> line.startsWith("\t[1:2] "));
    }

    private static String line(String message, Throwable failure, Map<String, String> context) {
        LoggerContext loggers = (LoggerContext) LoggerFactory.getILoggerFactory();
        LoggingEvent event =
                new LoggingEvent("", loggers.getLogger("io.nyala.Thing"), Level.INFO, message, failure, null);
        event.setThreadName("t");
        event.setMDCPropertyMap(context);
        return LogLayout.line(event);
    }
}

package io.nyala.daemon.web.view;

import java.util.Locale;

/** The colour of a badge or a notice. The text must say the same without it. */
public enum Tone {
    PLAIN,
    BUSY,
    GOOD,
    WARNING,
    BAD;

    public String className() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package io.nyala.storage.text;

import io.nyala.functions.call.Text;

/** What the parsers of numbers, dates and truth values share. */
final class Fields {
    private Fields() {}

    /** Moves the window to a field, without the white space around it. */
    static Text stripped(Text window, int start, int length) {
        window.load(start, length);
        return window.strip();
    }

    static int signLength(Text number) {
        return number.length() > 0 && (number.at(0) == '-' || number.at(0) == '+') ? 1 : 0;
    }
}

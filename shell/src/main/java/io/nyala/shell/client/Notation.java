package io.nyala.shell.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** How values are spelt. Integers, decimals and booleans have only one spelling. */
public interface Notation {
    Notation PLAIN = new Notation() {};

    default String ofNull() {
        return "NULL";
    }

    default String ofText(String text) {
        return text;
    }

    default String ofBytes(ByteBuffer bytes) {
        return UTF_8.decode(bytes).toString();
    }

    /** @param shortest the fewest digits that identify the value in its type */
    default String ofFloating(double value, String shortest) {
        return shortest;
    }
}

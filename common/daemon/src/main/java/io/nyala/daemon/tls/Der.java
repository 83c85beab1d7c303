package io.nyala.daemon.tls;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** One value in ASN.1's distinguished encoding. Malformed input throws {@link IllegalArgumentException}. */
record Der(int tag, byte[] content) {
    static final int INTEGER = 0x02;
    static final int OCTET_STRING = 0x04;
    static final int SEQUENCE = 0x30;

    private static final int LONG_FORM = 0x80;

    static Der parse(byte[] encoded) {
        List<Der> values = new Der(SEQUENCE, encoded).children();
        if (values.size() != 1) {
            throw new IllegalArgumentException("not one value");
        }
        return values.getFirst();
    }

    static Der sequence(Der... children) {
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        for (Der child : children) {
            content.writeBytes(child.encoded());
        }
        return new Der(SEQUENCE, content.toByteArray());
    }

    List<Der> children() {
        List<Der> children = new ArrayList<>();
        ByteBuffer rest = ByteBuffer.wrap(content);
        while (rest.hasRemaining()) {
            int childTag = take(rest, 1).get() & 0xff;
            int length = take(rest, 1).get() & 0xff;
            if (length >= LONG_FORM) {
                length = new BigInteger(1, take(rest, length - LONG_FORM).array()).intValue();
            }
            children.add(new Der(childTag, take(rest, length).array()));
        }
        return children;
    }

    private static ByteBuffer take(ByteBuffer rest, int count) {
        if (count < 0 || count > rest.remaining()) {
            throw new IllegalArgumentException("cut short");
        }
        byte[] taken = new byte[count];
        rest.get(taken);
        return ByteBuffer.wrap(taken);
    }

    Der child(int index) {
        List<Der> children = children();
        if (index >= children.size()) {
            throw new IllegalArgumentException("a field is missing");
        }
        return children.get(index);
    }

    /** How object identifiers are compared. */
    String hex() {
        return HexFormat.of().formatHex(content);
    }

    byte[] encoded() {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        encoded.write(tag);
        int lengthBytes = Math.ceilDiv(Integer.SIZE - Integer.numberOfLeadingZeros(content.length), Byte.SIZE);
        if (content.length >= LONG_FORM) {
            encoded.write(LONG_FORM + lengthBytes);
        }
        for (int i = Math.max(1, lengthBytes) - 1; i >= 0; i--) {
            encoded.write(content.length >>> (i * Byte.SIZE));
        }
        encoded.writeBytes(content);
        return encoded.toByteArray();
    }
}

package io.nyala.functions.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Scalar;
import io.nyala.functions.call.Text;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.Arrays;
import java.util.stream.Stream;

/** The parts of URLs, found as leniently as in Impala and not decoded. */
public final class Urls {
    private static final Text AFTER_PROTOCOL = ByteSearch.needle("://".getBytes(US_ASCII));

    enum Part {
        PROTOCOL,
        AUTHORITY,
        USERINFO,
        HOST,
        FILE,
        PATH,
        QUERY,
        REF
    }

    /** The part that a call names. A wrong name is an error if it is a literal, and otherwise gives NULL. */
    public static final class PartName extends Compiled<Part> {
        public PartName(CallSite site) {
            super(site, 1, PartName::named);
        }

        private static Part named(Text name) {
            return Stream.of(Part.values())
                    .filter(part -> part.name().equals(name.toString()))
                    .findAny()
                    .orElseThrow(() -> new NyalaException(
                            ErrorCode.INVALID_VALUE,
                            "a URL has no part " + name.quoted() + ". There are " + Arrays.toString(Part.values())));
        }
    }

    private Urls() {}

    @Scalar(
            name = "parse_url",
            doc = "A part of a URL: PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF. With QUERY, a third"
                    + " argument is the key whose value to give. NULL if it is not there.",
            example = "parse_url('https://example.org:80/a?b=1', 'HOST') -> example.org")
    public static Text parseUrl(Text url, Text name, PartName partName, Nulls nulls) {
        Part part = partName.orNull(name, nulls);
        byte[] data = Trimming.trim(url).data();
        int end = url.end();
        int protocolEnd = ByteSearch.find(data, url.start(), end, AFTER_PROTOCOL);
        if (protocolEnd < 0) {
            nulls.warn("parse_url() gives NULL for a URL without ://");
        }
        if (part == null || protocolEnd < 0) {
            return absent(url, nulls);
        }
        int authority = protocolEnd + AFTER_PROTOCOL.length();
        int hash = ByteSearch.skipTo(data, authority, end, '#');
        int question = ByteSearch.skipTo(data, authority, hash, '?');
        int path = ByteSearch.skipTo(data, authority, question, '/');
        int userEnd = ByteSearch.skipTo(data, authority, path, '@');
        int host = userEnd < path ? userEnd + 1 : authority;
        return switch (part) {
            case PROTOCOL -> Substrings.window(url, url.start(), protocolEnd);
            case AUTHORITY -> Substrings.window(url, authority, path);
            case USERINFO -> userEnd < path ? Substrings.window(url, authority, userEnd) : absent(url, nulls);
            case HOST -> Substrings.window(url, host, hostEnd(data, host, path));
            case FILE -> Substrings.window(url, path, path < question ? hash : path);
            case PATH -> Substrings.window(url, path, question);
            case QUERY -> question < hash ? Substrings.window(url, question + 1, hash) : absent(url, nulls);
            case REF -> hash < end ? Substrings.window(url, hash + 1, end) : absent(url, nulls);
        };
    }

    /** An IPv6 address has colons of its own, in brackets. */
    private static int hostEnd(byte[] data, int from, int to) {
        boolean bracketed = from < to && data[from] == '[';
        return ByteSearch.skipTo(data, bracketed ? ByteSearch.skipTo(data, from, to, ']') : from, to, ':');
    }

    /** Takes a key after any {@code ?} or {@code &}, so that the rest of the URL need not be well formed. */
    @Scalar(name = "parse_url")
    public static Text parseUrl(Text url, Text name, Text key, PartName partName, Nulls nulls) {
        if (partName.orNull(name, nulls) != Part.QUERY || key.length() == 0) {
            return absent(url, nulls);
        }
        byte[] data = Trimming.trim(url).data();
        int at = ByteSearch.find(data, url.start() + 1, url.end() - 1, key);
        for (; at >= 0; at = ByteSearch.find(data, at + 1, url.end() - 1, key)) {
            if ((data[at - 1] == '?' || data[at - 1] == '&') && data[at + key.length()] == '=') {
                int value = at + key.length() + 1;
                int end = ByteSearch.skipTo(data, value, ByteSearch.skipTo(data, value, url.end(), '&'), '#');
                return Substrings.window(url, value, end);
            }
        }
        return absent(url, nulls);
    }

    private static Text absent(Text url, Nulls nulls) {
        nulls.returnNull();
        return url.slice(0, 0);
    }
}

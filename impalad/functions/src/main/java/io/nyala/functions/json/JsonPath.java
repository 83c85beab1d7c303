package io.nyala.functions.json;

import io.nyala.functions.call.Text;
import io.nyala.functions.text.ByteSearch;
import io.nyala.metadata.error.ErrorCode;
import io.nyala.metadata.error.NyalaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed path: {@code $}, then any of {@code .key}, {@code .*}, {@code [index]} and {@code [*]}. */
final class JsonPath {
    static final int ANY = -1;

    /**
     * One step down, into an object or an array.
     *
     * @param key the member to take from an object; absent for all members, and for an array
     * @param index the element to take from an array, or {@link #ANY}
     */
    record Step(char opener, @Nullable Text key, int index) {}

    private static final int MAX_STEPS = 10_000;

    private final Text path;
    private int at;

    private JsonPath(Text path) {
        this.path = path;
    }

    static Step[] parse(Text path) {
        return new JsonPath(path).steps();
    }

    private Step[] steps() {
        if (!skip('$')) {
            throw expected("'$'");
        }
        List<Step> steps = new ArrayList<>();
        for (skipBlanks(); at < path.length(); skipBlanks()) {
            if (steps.size() == MAX_STEPS) {
                throw expected("its end after " + MAX_STEPS + " steps");
            } else if (skip('.')) {
                steps.add(new Step('{', skip('*') ? null : key(), ANY));
            } else if (skip('[')) {
                steps.add(new Step('[', null, skip('*') ? ANY : index()));
                if (!skip(']')) {
                    throw expected("']'");
                }
            } else {
                throw expected("'.' or '['");
            }
        }
        return steps.toArray(Step[]::new);
    }

    private Text key() {
        int start = at;
        while (at < path.length() && (path.at(at) == '_' || Character.isLetterOrDigit((int) path.at(at)))) {
            at++;
        }
        if (at == start) {
            throw expected("'*' or a key of letters, digits and '_'");
        }
        return ByteSearch.needle(Arrays.copyOfRange(path.data(), path.start() + start, path.start() + at));
    }

    private int index() {
        int start = at;
        long index = 0;
        while (at < path.length() && path.at(at) >= '0' && path.at(at) <= '9' && index <= Integer.MAX_VALUE) {
            index = 10 * index + (path.at(at++) - '0');
        }
        if (at == start || index > Integer.MAX_VALUE) {
            at = start;
            throw expected("'*' or an index from 0 to " + Integer.MAX_VALUE);
        }
        return (int) index;
    }

    private boolean skip(char wanted) {
        skipBlanks();
        boolean found = at < path.length() && path.at(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void skipBlanks() {
        while (at < path.length() && path.at(at) == ' ') {
            at++;
        }
    }

    private NyalaException expected(String what) {
        return new NyalaException(
                ErrorCode.INVALID_VALUE,
                "the JSON path " + path.quoted() + " needs " + what + " at position " + (at + 1));
    }
}

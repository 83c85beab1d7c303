package io.nyala.functions.json;

import io.nyala.columns.memory.MemoryAccount;
import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Compiled;
import io.nyala.functions.call.Nulls;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.json.JsonPath.Step;
import io.nyala.functions.text.ByteSearch;
import org.jspecify.annotations.Nullable;

/**
 * Walks down a document along a path. It enters only the containers that the path leads into, and has the scanner skip
 * all else. The walk goes on to the end, since a fault anywhere makes the result NULL.
 */
public final class JsonSelector extends Compiled<Step[]> {
    /** In {@link #passed}, for an object whose wanted key has been found. Of duplicate keys, the first counts. */
    private static final int FOUND = -1;

    private final MemoryAccount memory;
    private final JsonScanner scanner;
    private final JsonWriter writer;
    private final TextBuilder unescapedKey;

    /** For each open container, the number of its members that the walk has reached. */
    private int[] passed = new int[0];

    private int at;
    private int matches;
    private int firstStart;
    private int firstEnd;

    public JsonSelector(CallSite site, MemoryAccount memory) {
        super(site, 1, JsonPath::parse);
        this.memory = memory;
        this.scanner = new JsonScanner(memory);
        this.writer = new JsonWriter(scanner);
        this.unescapedKey = new TextBuilder(memory);
    }

    /** Appends what the path selects. Gives false, perhaps with something appended, if the result is NULL. */
    boolean select(Text document, Text path, Nulls nulls, TextBuilder out) {
        Step[] steps = of(path);
        passed = memory.grow(passed, steps.length);
        scanner.load(document);
        at = scanner.skipSpace(document.start());
        matches = 0;
        int depth = 0;
        do {
            if (depth < steps.length && scanner.peek(at) == steps[depth].opener()) {
                passed[depth++] = 0;
                at++;
            } else {
                int start = at;
                at = scanner.skipValue(start);
                if (depth == steps.length && at != JsonScanner.INVALID) {
                    addMatch(start, out);
                }
            }
            while (depth > 0 && !seekMember(steps[depth - 1], depth - 1)) {
                depth--;
            }
        } while (depth > 0);
        if (scanner.skipSpace(at) != document.end()) {
            nulls.warn("get_json_object() gives NULL for a document that is not valid JSON");
            return false;
        }
        return finish(out);
    }

    /** Moves to the next value of a container that a step takes, or else out of the container, and gives false. */
    private boolean seekMember(Step step, int level) {
        while (true) {
            at = scanner.skipSpace(at);
            if (scanner.peek(at) == JsonScanner.closer(step.opener())) {
                at++;
                return false;
            }
            if (passed[level] != 0) {
                at = scanner.peek(at) == ',' ? scanner.skipSpace(at + 1) : JsonScanner.INVALID;
            }
            boolean taken = step.opener() == '{' ? takesMember(step.key(), level) : takesElement(step.index(), level);
            if (taken || at == JsonScanner.INVALID) {
                return at != JsonScanner.INVALID;
            }
            at = scanner.skipValue(at);
        }
    }

    private boolean takesElement(int index, int level) {
        return passed[level]++ == index || index == JsonPath.ANY;
    }

    /** Also moves past the member's key. */
    private boolean takesMember(@Nullable Text wanted, int level) {
        int quote = at;
        int end = scanner.skipString(quote);
        at = scanner.skipColon(end);
        if (at == JsonScanner.INVALID || passed[level] == FOUND) {
            return false;
        }
        boolean found = wanted != null && isKey(quote, end, wanted);
        passed[level] = found ? FOUND : passed[level] + 1;
        return found || wanted == null;
    }

    private boolean isKey(int quote, int end, Text wanted) {
        if (!scanner.sawEscapeSince(quote)) {
            return end - quote - 2 == wanted.length() && ByteSearch.isAt(scanner.data(), quote + 1, wanted);
        }
        unescapedKey.clear();
        writer.writeString(quote, false, unescapedKey);
        return unescapedKey.length() == wanted.length() && ByteSearch.isAt(unescapedKey.data(), 0, wanted);
    }

    /** The first match waits, since it is written differently if it stays alone. */
    private void addMatch(int start, TextBuilder out) {
        matches++;
        if (matches == 1) {
            firstStart = start;
            firstEnd = at;
            return;
        }
        if (matches == 2) {
            out.append('[');
            writer.writeValue(firstStart, firstEnd, out);
        }
        out.append(',');
        writer.writeValue(start, at, out);
    }

    private boolean finish(TextBuilder out) {
        if (matches > 1) {
            out.append(']');
        } else if (matches == 0 || scanner.peek(firstStart) == 'n') {
            return false;
        } else if (scanner.peek(firstStart) == '"') {
            writer.writeString(firstStart, false, out);
        } else {
            writer.writeValue(firstStart, firstEnd, out);
        }
        return true;
    }
}

package io.nyala.hbase.table;

import com.google.protobuf.ByteString;
import io.nyala.metadata.table.TextLayout;
import io.nyala.metadata.type.Field;
import io.nyala.metadata.type.SqlType;
import io.nyala.metadata.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads {@code hbase.columns.mapping}. What is wrong with it is thrown as an IllegalArgumentException, for users. */
final class MappingParser {
    static final String MAPPING = "hbase.columns.mapping";
    private static final String DEFAULT_STORAGE = "hbase.table.default.storage.type";
    private static final String KEY = ":key";
    private static final String TIMESTAMP = ":timestamp";
    private static final String ANY_ENDING = ".*";
    private static final String AS_THE_TABLE = "-";

    private final Map<String, String> properties;
    private final boolean isBinaryByDefault;

    MappingParser(Map<String, String> properties) {
        this.properties = properties;
        String storage = properties.getOrDefault(DEFAULT_STORAGE, "").toLowerCase(Locale.ROOT);
        check(
                storage.matches("|string|binary"),
                "%s must be 'string' or 'binary', not '%s'".formatted(DEFAULT_STORAGE, storage));
        isBinaryByDefault = storage.equals("binary");
    }

    List<MappedColumn> parse(List<Field> columns) {
        List<String> entries = Stream.of(properties.getOrDefault(MAPPING, "").split(",", 0))
                .map(String::strip)
                .collect(Collectors.toCollection(ArrayList::new));
        check(!String.join("", entries).isEmpty(), "the SerDe property " + MAPPING + " is missing");
        if (count(entries, KEY) == 0) {
            entries.addFirst(KEY);
        }
        for (String special : List.of(KEY, TIMESTAMP)) {
            check(count(entries, special) <= 1, "%s has %s more than once".formatted(MAPPING, special));
        }
        check(
                entries.size() == columns.size(),
                "there are %d columns, but %s has %d entries, counting the key"
                        .formatted(columns.size(), MAPPING, entries.size()));
        return IntStream.range(0, columns.size())
                .mapToObj(i -> column(columns.get(i), entries.get(i)))
                .toList();
    }

    private static long count(List<String> entries, String place) {
        return entries.stream().filter(entry -> placeOf(entry).equals(place)).count();
    }

    private static String placeOf(String entry) {
        return entry.split("#", -1)[0];
    }

    private MappedColumn column(Field field, String entry) {
        String place = placeOf(entry);
        SqlType type = field.type();
        List<Boolean> isBinary = storage(field, entry);
        if (place.equals(KEY)) {
            return new MappedColumn.Key(field, encoding(type, isBinary.getFirst()));
        } else if (place.equals(TIMESTAMP)) {
            check(
                    type.equals(SqlType.BIGINT) || type.equals(SqlType.TIMESTAMP),
                    misfit(field, entry, "a BIGINT or a TIMESTAMP"));
            return new MappedColumn.Timestamp(field);
        }
        int colon = place.indexOf(':');
        check(
                colon > 0,
                "the entry '%s' of %s is not family:qualifier, %s or %s".formatted(entry, MAPPING, KEY, TIMESTAMP));
        ByteString family = ByteString.copyFromUtf8(place.substring(0, colon));
        String qualifier = place.substring(colon + 1);
        boolean isPrefix = qualifier.endsWith(ANY_ENDING) && flag(MAPPING + ".regex.matching", true);
        if (!qualifier.isEmpty() && !isPrefix) {
            return new MappedColumn.OneCell(
                    field, family, ByteString.copyFromUtf8(qualifier), encoding(type, isBinary.getFirst()));
        }
        check(type.kind() == TypeKind.MAP, misfit(field, entry, "a MAP"));
        return new MappedColumn.CellMap(
                field,
                family,
                ByteString.copyFromUtf8(
                        isPrefix ? qualifier.substring(0, qualifier.length() - ANY_ENDING.length()) : ""),
                flag(MAPPING + ".prefix.hide", false),
                encoding(type.fields().getFirst().type(), isBinary.getFirst()),
                encoding(type.fields().getLast().type(), isBinary.getLast()));
    }

    private static String misfit(Field field, String entry, String wanted) {
        return "column `%s` is mapped to '%s', so it must be %s and not %s"
                .formatted(field.name(), entry, wanted, field.type());
    }

    /** Whether the value is to be binary, or for a MAP its key and its value. */
    private List<Boolean> storage(Field field, String entry) {
        int mark = entry.indexOf('#');
        if (mark < 0 || mark == entry.length() - 1) {
            return List.of(isBinaryByDefault);
        }
        List<String> words = List.of(entry.substring(mark + 1).split(":", -1));
        boolean isMap = field.type().kind() == TypeKind.MAP;
        check(
                words.size() == (isMap ? 2 : 1)
                        && words.stream()
                                .allMatch(word ->
                                        word.equals(AS_THE_TABLE) || begins("string", word) || begins("binary", word)),
                "the entry '%s' of %s must end in %s"
                        .formatted(entry, MAPPING, isMap ? "two encodings, such as #s:b" : "#s, #b or #-"));
        return words.stream()
                .map(word -> word.equals(AS_THE_TABLE) ? isBinaryByDefault : begins("binary", word))
                .toList();
    }

    private static boolean begins(String whole, String start) {
        return !start.isEmpty() && whole.startsWith(start);
    }

    /** As in Impala, a type that has no binary form is text whatever was asked for, and {@code \N} is a string. */
    private Encoding encoding(SqlType type, boolean isBinary) {
        if (isBinary && Encoding.width(type) > 0) {
            return Encoding.FIXED;
        }
        boolean hasMarks = properties.containsKey(TextLayout.ESCAPE) || properties.containsKey(TextLayout.NULL_MARKER);
        return (type.isText() && !hasMarks) || (type.equals(SqlType.BINARY) && isBinary)
                ? Encoding.VERBATIM
                : Encoding.TEXT;
    }

    private boolean flag(String name, boolean otherwise) {
        return properties.containsKey(name) ? Boolean.parseBoolean(properties.get(name)) : otherwise;
    }

    private static void check(boolean isRight, String otherwise) {
        if (!isRight) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}

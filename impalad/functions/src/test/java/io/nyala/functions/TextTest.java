package io.nyala.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.nyala.columns.Value;
import io.nyala.functions.call.Text;
import io.nyala.functions.call.TextBuilder;
import io.nyala.functions.text.EditDistances;
import io.nyala.functions.text.Searching;
import io.nyala.functions.text.Substrings;
import io.nyala.functions.text.Utf8;
import io.nyala.metadata.type.SqlType;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The JDK, and definitions written naively, are the oracles. */
class TextTest {
    private final Random random = new Random(3);

    @Test
    void base64AgreesWithTheJdk() {
        for (int i = 0; i < 200; i++) {
            byte[] bytes = new byte[random.nextInt(12)];
            random.nextBytes(bytes);
            Value plain = new Value.OfBytes(ByteString.copyFrom(bytes));
            Value encoded = Value.ofText(Base64.getEncoder().encodeToString(bytes));
            assertThat(call("base64encode", plain)).isEqualTo(encoded);
            assertThat(call("base64decode", encoded)).isEqualTo(plain);
        }
    }

    @Test
    void anyBytesSurviveDecoding() {
        for (int i = 0; i < 5000; i++) {
            byte[] bytes = text("aé€😀", 4).getBytes(UTF_8);
            if (bytes.length > 0 && random.nextBoolean()) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            TextBuilder copy = new TextBuilder();
            IntStream.Builder points = IntStream.builder();
            for (int at = 0; at < bytes.length; at = copy.length()) {
                points.add(Utf8.decode(bytes, at, bytes.length));
                Utf8.append(Utf8.decode(bytes, at, bytes.length), copy);
            }
            assertThat(Arrays.copyOf(copy.data(), copy.length())).isEqualTo(bytes);
            assertThat(points.build().filter(c -> Character.getType(c) != Character.SURROGATE))
                    .isEqualTo(new String(bytes, UTF_8)
                            .codePoints()
                            .filter(c -> c != 0xFFFD)
                            .boxed()
                            .toList());
        }
    }

    @Test
    void positionsCountCharactersInUtf8Mode() {
        for (int i = 0; i < 5000; i++) {
            String text = text("aé€", 7);
            String wanted = text("aé", 2);
            int start = random.nextInt(-8, 9);
            int count = random.nextInt(1, 4);
            int from = start < 0 ? text.length() + start : start - 1;
            boolean inside = from >= 0 && from < text.length();
            assertThat(Substrings.substr(of(text), start, count, true))
                    .hasToString(inside ? text.substring(from, Math.min(text.length(), from + count)) : "");
            int expected = IntStream.iterate(from, at -> at >= 0 && at < text.length(), at -> at + Long.signum(start))
                    .filter(at -> !wanted.isEmpty() && text.startsWith(wanted, at))
                    .skip(count - 1)
                    .findFirst()
                    .orElse(-1);
            assertThat(Searching.instr(of(text), of(wanted), start, count, true))
                    .isEqualTo(expected + 1);
        }
    }

    @Test
    void editDistancesFollowTheirDefinitions() {
        EditDistances.Tables tables = new EditDistances.Tables();
        for (int i = 0; i < 500; i++) {
            String a = text("abc", 5);
            String b = text("abc", 5);
            assertThat(EditDistances.levenshtein(of(a), of(b), tables)).isEqualTo(edits(a, b, false));
            assertThat(EditDistances.damerauLevenshtein(of(a), of(b), tables)).isEqualTo(edits(a, b, true));
        }
    }

    private static int edits(String a, String b, boolean swaps) {
        if (a.isEmpty() || b.isEmpty()) {
            return a.length() + b.length();
        }
        int least = Math.min(
                edits(a.substring(1), b.substring(1), swaps) + (a.charAt(0) == b.charAt(0) ? 0 : 1),
                1 + Math.min(edits(a.substring(1), b, swaps), edits(a, b.substring(1), swaps)));
        boolean swapped = swaps && a.length() > 1 && b.startsWith("" + a.charAt(1) + a.charAt(0));
        return swapped ? Math.min(least, 1 + edits(a.substring(2), b.substring(2), true)) : least;
    }

    private static Value call(String name, Value argument) {
        return Functions.bind(name, List.of(SqlType.STRING)).invoke(List.of(argument));
    }

    private String text(String alphabet, int maxLength) {
        int[] letters = alphabet.codePoints().toArray();
        int[] chosen = random.ints(random.nextInt(maxLength + 1), 0, letters.length)
                .map(i -> letters[i])
                .toArray();
        return new String(chosen, 0, chosen.length);
    }

    private static Text of(String text) {
        byte[] bytes = ("a" + text + "a").getBytes(UTF_8);
        return new Text(bytes).slice(1, bytes.length - 1);
    }
}

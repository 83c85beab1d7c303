package io.nyala.functions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.nyala.functions.call.CallSite;
import io.nyala.functions.call.Text;
import io.nyala.functions.pattern.LikeFunctions;
import io.nyala.metadata.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class LikeTest {
    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("aaabbé%").ofMaxLength(150);
    }

    @Provide
    Arbitrary<List<String>> patterns() {
        return Arbitraries.of("a", "b", "ab", "é", "%", "%", "%", "_", "\\%")
                .list()
                .ofMaxSize(7);
    }

    /** The text lies among neighbours, which the vector search reads but must not match. */
    @Property(seed = "1", tries = 3000)
    void agreesWithARegularExpression(
            @ForAll("texts") String text, @ForAll("texts") String neighbour, @ForAll("patterns") List<String> parts) {
        String regex = parts.stream()
                .map(part -> part.equals("%") ? ".*" : part.equals("_") ? "." : part)
                .collect(joining());
        Text window = new Text((neighbour + text + neighbour).getBytes(UTF_8));
        window.load(neighbour.getBytes(UTF_8).length, text.getBytes(UTF_8).length);
        Text pattern = new Text(String.join("", parts).getBytes(UTF_8));
        CallSite site = new CallSite(
                List.of(SqlType.STRING, SqlType.STRING), SqlType.BOOLEAN, List.of(Optional.empty(), Optional.empty()));

        assertThat(LikeFunctions.like(window, pattern, new LikeFunctions.Like(site)))
                .isEqualTo(Pattern.matches(regex, text));
    }

    @Test
    void ilikeIgnoresTheCaseOfAnyLetter() {
        assertThat(Calls.evaluate("ilike('Élan', 'éL%')").text()).isEqualTo("true");
        assertThat(Calls.evaluate("like('Élan', 'éL%')").text()).isEqualTo("false");
    }
}

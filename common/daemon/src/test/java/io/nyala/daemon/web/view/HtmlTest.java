package io.nyala.daemon.web.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HtmlTest {
    @Test
    void escapesTextAndAttributes() {
        assertThat(Html.tag("p").set("title", "\"'><b>").add("</p><script>&amp;"))
                .hasToString("<p title=\"&quot;&#39;&gt;&lt;b&gt;\">&lt;/p&gt;&lt;script&gt;&amp;amp;</p>");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "onclick",
                "ONERROR",
                "href",
                "src",
                "style",
                "action",
                "formaction",
                "a b",
                "x=\"",
                "xlink:href",
                ""
            })
    void refusesAttributesThatEscapingCannotMakeSafe(String name) {
        assertThatThrownBy(() -> Html.tag("a").set(name, "x")).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"script", "Style", "a href=x", ""})
    void refusesElementsWhoseTextIsCode(String name) {
        assertThatThrownBy(() -> Html.tag(name)).isInstanceOf(IllegalArgumentException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "javascript:alert(1)",
                "//elsewhere.example",
                "/\\elsewhere.example",
                "http://elsewhere.example/",
                "/a?b"
            })
    void linksOnlyToItsOwnSite(String path) {
        assertThatThrownBy(() -> Link.to(path)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void encodesParameters() {
        assertThat(Html.link(Link.to("/a").with("n", "x&y=\"é #").with("json", "")))
                .hasToString("<a href=\"/a?n=x%26y%3D%22%C3%A9+%23&amp;json\"></a>");
    }

    @Test
    void writesQuantitiesInThreeDigits() {
        assertThat(List.of(
                        Quantities.bytes(1023),
                        Quantities.bytes(1536),
                        Quantities.bytes(3L << 30),
                        Quantities.rough(9999),
                        Quantities.rough(999_999),
                        Quantities.rough(1_234_567)))
                .containsExactly("1023 B", "1.5 KB", "3 GB", "9,999", "1 M", "1.23 M");
        assertThat(Stream.of(
                                Duration.ZERO,
                                Duration.ofNanos(12_345),
                                Duration.ofMillis(1500),
                                Duration.ofSeconds(61),
                                Duration.ofHours(49))
                        .map(Quantities::duration))
                .containsExactly("0 s", "12.3 µs", "1.5 s", "1 min 1 s", "2 d 1 h");
    }
}

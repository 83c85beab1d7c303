package io.nyala.integration.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The UI as people use it. Any complaint in the browser's console fails a test. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BrowserTest {
    private static final Web impalad = Web.of("impalad-0");

    @TempDir
    private static Path directory;

    private static Browser browser;

    @BeforeAll
    static void start() throws Exception {
        Sample.make();
        browser = new Browser(directory);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
        impalad.closeEditorSessions();
    }

    @AfterEach
    void theConsoleIsQuiet() {
        assertThat(browser.complaints()).isEmpty();
    }

    private static void open(String page) {
        browser.open(impalad.daemon().page(page));
    }

    private static void run(String sql) {
        browser.type("#sql", sql + Browser.CONTROL_ENTER);
    }

    private static void showsMarkupAsText(String selector) {
        browser.awaitText(selector, Sample.MARKUP);
        assertThat(browser.texts("main img, main script")).isEmpty();
    }

    @Test
    void runsAQueryAndOpensItsPlan() {
        open("/editor");
        browser.type("#sql", "use web_ui; -- a ; in a comment\n" + Sample.JOIN.replace("web_ui.", ""));
        browser.click("#run");
        browser.awaitText("#figures", "2 rows");
        assertThat(browser.texts("#results td:not(.ordinal)")).containsExactly("1", Sample.MARKUP, "2", "NULL");
        showsMarkupAsText("#results td");
        browser.awaitText("#tables summary", "notes");

        browser.followInNewTab("#plan-link");
        browser.awaitText("#plan .operator .name", "HASH JOIN");
        assertThat(browser.texts("#plan .operator.hot")).isNotEmpty();
        assertThat(browser.texts("#plan .rows")).contains("2 rows");
        assertThat(browser.evaluate("return document.getElementById('plan').getBoundingClientRect().height")
                        .asDouble())
                .isGreaterThan(100);

        browser.press("#plan .operator:last-of-type", Browser.ENTER);
        browser.awaitText(".inspector h2", "SCAN");
        assertThat(browser.texts("#plan .operator[aria-current]:focus")).hasSize(1);
    }

    @Test
    void cancelsFromTheEditor() {
        open("/editor");
        run(Sample.ENDLESS);
        Poll.until(
                () -> Web.find(impalad.json("/queries?filter=running").get("in_flight_queries"), "stmt", Sample.ENDLESS)
                        .isPresent());
        browser.click("#cancel");
        browser.awaitText("#state", "Cancelled");
        assertThat(Web.find(impalad.json("/queries").get("in_flight_queries"), "stmt", Sample.ENDLESS))
                .isEmpty();
    }

    @Test
    void cancelsAnotherClientsQueryFromTheLiveList() {
        open("/queries");
        browser.type("#filter", "from_the_list");
        JsonNode query = impalad.start(Sample.ENDLESS + " -- from_the_list");
        String row = "tr[data-key='%s']".formatted(query.get("query_id").asText());
        browser.click(row + " button");
        assertThat(browser.confirm()).contains(Sample.ENDLESS);
        browser.awaitText(row + " .badge", "Cancelled");
        assertThat(browser.texts("tbody tr")).hasSize(1);
        assertThat(impalad.fetch(query).at("/failure/detail").asText()).contains("cancelled on the web page");
    }

    @Test
    void pointsAtAnErrorAndShowsMarkupInNamesAndCommentsAsText() {
        open("/editor");
        run("select 1;\nselect 'é' from\n  `" + Sample.MARKUP + "`");
        showsMarkupAsText("#messages");
        assertThat(browser.awaitText("#messages strong", " at ")).endsWith("at line 3, column 3");
        assertThat(browser.texts("#coloured .fault")).containsExactly("`" + Sample.MARKUP + "`");

        open("/queries");
        showsMarkupAsText(".statement");
        open("/catalog_object?object_name=web_ui.notes");
        showsMarkupAsText(".heading p");
        showsMarkupAsText("td .prose");
        showsMarkupAsText("td code");
    }

    @Test
    @Tag("slow")
    void everyPageInEveryMenuFitsTheWindow() {
        for (String name : List.of("impalad-0", "catalogd", "statestored")) {
            Web daemon = Web.of(name);
            browser.open(daemon.daemon().page("/"));
            List<String> pages = browser.evaluate(
                            "return [...document.querySelectorAll('.side a')].map(link => link.href)")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            assertThat(pages).hasSizeGreaterThan(10);
            for (String page : pages) {
                browser.open(URI.create(page));
                assertThat(browser.texts(".side a[aria-current]")).as(page).hasSize(1);
                assertThat(browser.evaluate("return document.documentElement.scrollWidth <= innerWidth")
                                .asBoolean())
                        .as(page)
                        .isTrue();
            }
        }
    }
}

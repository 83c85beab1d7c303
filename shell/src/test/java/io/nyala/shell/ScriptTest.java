package io.nyala.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    @Test
    void splitsAtSemicolonsAndDropsEmptyStatements() {
        assertThat(Script.parse(" select 1;;\nselect\n2 ; -- the end;\n/* really; */")
                        .statements())
                .containsExactly("select 1", "select\n2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select ';'",
                "select \";\"",
                "select `;`",
                "select 'it\\'s;'",
                "select '\\\\'",
                "select `\\`",
                "select '--', '/*', \"'\"",
                "select 1 -- don't;\n + 2",
                "/* +hint; don't */ select /*/;*/ 1"
            })
    void quotesAndCommentsHideSemicolons(String statement) {
        assertThat(Script.parse(statement + "; select 0").statements()).containsExactly(statement, "select 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"select 1", "select 'a;", "select 'a\\", "/* a; b", "select 1 -- ;"})
    void unfinishedTextIsKeptWhole(String text) {
        assertThat(Script.parse(text).statements()).containsExactly(text);
        assertThat(Prompt.isReadyToRun(text)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "select 1;", "select 1; -- done", "profile", "-- why\n QUIT "})
    void promptRunsFinishedStatementsAndBareCommands(String text) {
        assertThat(Prompt.isReadyToRun(text)).isTrue();
    }
}

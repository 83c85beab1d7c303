package io.nyala.shell.syntax;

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
    @ValueSource(
            strings = {"select 1", "select 'a;", "select 'a\\", "/* a; b", "select 1 -- ;", "use sales", "set mt_dop=1"
            })
    void unfinishedTextIsKeptWhole(String text) {
        assertThat(Script.parse(text).statements()).containsExactly(text);
        assertThat(Script.parse(text).isReadyToRun()).isFalse();
    }

    @Test
    void pathsAndCommandLinesHaveNoComments() {
        assertThat(Script.parse("! ls --all /tmp/* ';'; source a--b.sql; select 1 -- ;")
                        .statements())
                .containsExactly("! ls --all /tmp/* ';'", "source a--b.sql", "select 1 -- ;");
    }

    @Test
    void aCommandIsFoundBetweenComments() {
        assertThat(Command.of("/* a */ SET /* b */ var:x = 'y' -- c"))
                .contains(new Command.Use(Command.SET, "var:x = 'y'"));
        assertThat(Command.of("@-1")).contains(new Command.Use(Command.RERUN, "-1"));
        assertThat(Command.of("settle")).isEmpty();
        assertThat(Command.of("`shell` ls")).isEmpty();
    }

    @Test
    void valuesStayValues() {
        assertThat(Sql.literal("a'; b\\") + Sql.identifier("c`d")).isEqualTo("'a\\'; b\\\\'`c``d`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "select 1;", "select 1; -- done", "profile", "-- why\n QUIT ", "@-1", "!ls", "connect host:1"
            })
    void promptRunsFinishedStatementsAndBareCommands(String text) {
        assertThat(Script.parse(text).isReadyToRun()).isTrue();
    }
}

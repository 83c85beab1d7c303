package io.nyala.shell.flag;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlagsTest {
    private final List<String> warnings = new ArrayList<>();

    @TempDir
    private Path home;

    private Flags read(String global, String user, String... arguments) throws IOException {
        Files.writeString(home.resolve(".impalarc"), user);
        Files.writeString(home.resolve("global"), global);
        Map<String, String> variables = Map.of("HOME", home.toString(), "IMPALA_SHELL_GLOBAL_CONFIG_FILE", "~/global");
        return Flags.read(List.of(arguments), new Environment(variables, false), warnings::add);
    }

    private static Map<String, String> pairs(Flags flags, Flag flag) {
        Map<String, String> pairs = new HashMap<>();
        flags.forEachPair(flag, pairs::put);
        return pairs;
    }

    @Test
    void lettersJoinNamesShortenAndValuesMayLookLikeFlags() throws IOException {
        Flags flags = read(
                "", "", "-Bcq", "-- why\nselect 1", "-dsales", "--print_h", "--output_delimiter", "-", "--user=a=b");
        assertThat(List.of(Flag.DELIMITED, Flag.IGNORE_QUERY_FAILURE, Flag.PRINT_HEADER))
                .allMatch(flags::isOn);
        assertThat(Stream.of(Flag.QUERY, Flag.DATABASE, Flag.OUTPUT_DELIMITER, Flag.USER)
                        .map(flag -> flags.get(flag).orElseThrow()))
                .containsExactly("-- why\nselect 1", "sales", "-", "a=b");
    }

    @Test
    void theCommandLineBeatsTheUsersFileWhichBeatsTheMachines() throws IOException {
        Flags flags = read("""
                [impala]
                impalad=global
                default_db = global
                u: global
                output_file=global
                write_delimited=true
                var=a=1,var=b=x,y
                jwt=false
                [impala.query_options]
                MT_DOP=1
                MEM_LIMIT=80%%
                """, """
                # mine
                [impala]
                  impalad=user
                  database=user
                  output_file=None
                  B=0
                  verbose=false
                  query=select 1;
                     select 2

                [impala.query_options]
                MT_DOP=2
                """, "-i", "given", "--var=a=3");
        assertThat(Stream.of(Flag.IMPALAD, Flag.DATABASE, Flag.USER, Flag.QUERY)
                        .map(flag -> flags.get(flag).orElseThrow()))
                .containsExactly("given", "user", "global", "select 1;\nselect 2");
        assertThat(List.of(Flag.OUTPUT_FILE, Flag.DELIMITED, Flag.VERBOSE)).noneMatch(flags::isOn);
        assertThat(pairs(flags, Flag.VAR)).isEqualTo(Map.of("a", "3", "b", "x,y"));
        assertThat(pairs(flags, Flag.QUERY_OPTION)).isEqualTo(Map.of("MT_DOP", "2", "MEM_LIMIT", "80%"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void aNamedFileTakesThePlaceOfTheUsers() throws IOException {
        Files.writeString(home.resolve("other"), "[impala]\nuser=other\ncolour=red");
        Flags flags = read("", "[impala]\nvertical=true", "--config_file=~/other");
        assertThat(flags.get(Flag.USER)).contains("other");
        assertThat(flags.isOn(Flag.VERTICAL)).isFalse();
        assertThat(warnings).singleElement().asString().contains("unknown setting colour");
    }

    @ParameterizedTest
    @CsvSource({
        "ssl=true, line 1",
        "[impala]|ssl, line 2",
        "[impala]|ssl=yes, true or false",
        "[impala]|use_ssl=true, unknown setting use_ssl",
        "[Impala]|ssl=true, unknown setting ssl in [Impala]",
        "[impala]|impalad=host| ssl=true, indented",
        "[impala]|use_jwt=true, not supported"
    })
    void aWishForSecurityIsNeverPassedOver(String file, String message) {
        assertThatThrownBy(() -> read("", file.replace('|', '\n')))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPasswordCommandIsSplitButNotExpanded() throws IOException {
        assertThat(Passwords.words(" a\\ b 'c \"d' \"e\\\"\\f\" '' x'y'"))
                .containsExactly("a b", "c \"d", "e\"\\f", "", "xy");
        assertThatThrownBy(() -> Passwords.words("echo 'open")).isInstanceOf(UsageException.class);
        Passwords passwords = new Passwords(
                new Environment(Map.of(), false), new ByteArrayInputStream("typed\nrest".getBytes(UTF_8)));
        assertThat(passwords.of("ann", Optional.of("echo pa$$ *"))).isEqualTo("pa$$ *");
        assertThat(passwords.of("ann", Optional.empty())).isEqualTo("typed");
    }
}

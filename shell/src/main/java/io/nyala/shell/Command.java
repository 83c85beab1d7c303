package io.nyala.shell;

import java.util.Arrays;
import java.util.Optional;

/** A word that the shell acts on itself. At the prompt it needs no semicolon. */
enum Command {
    SUMMARY,
    PROFILE,
    HELP,
    QUIT,
    EXIT;

    static final String HELP_TEXT = """
            End a statement with a semicolon. Ctrl-C cancels a running one.
              summary  rows, time and memory of each operator of the last statement
              profile  all counters of the last statement
              quit     leave the shell, as do exit and Ctrl-D""";

    static Optional<Command> of(String statement) {
        String word = Script.withoutLeadingComments(statement);
        return Arrays.stream(values())
                .filter(command -> command.name().equalsIgnoreCase(word))
                .findFirst();
    }
}

package io.nyala.shell.syntax;

import java.util.List;
import java.util.Optional;

/** A word that the shell acts on itself. */
public enum Command {
    CONNECT("[HOST[:PORT]]", "Connects to a coordinator, and keeps the database and options.", "connect"),
    USE("DATABASE;", "Changes the current database.", "use"),
    SET("[NAME=VALUE | var:NAME=VALUE];", "Sets a query option, a shell option or a variable, or lists them.", "set"),
    UNSET("NAME | var:NAME | ALL;", "Undoes set. ALL is all query options.", "unset"),
    SUMMARY("", "Shows rows, time and memory of each operator of the last statement.", "summary"),
    PROFILE("", "Shows all counters of the last statement.", "profile"),
    SOURCE("FILE", "Runs the statements in a file.", "source", "src"),
    HISTORY("", "Lists what was entered, with numbers.", "history"),
    RERUN("N", "Runs an entry of the history again. -1 is the last.", "rerun", "@"),
    SHELL("COMMAND", "Runs a command of the operating system.", "shell", "!"),
    VERSION("", "Shows the versions of the shell and the server.", "version"),
    HELP("[COMMAND]", "Shows this.", "help", "?"),
    TIP("", "Gives a tip.", "tip"),
    QUIT("", "Leaves the shell, as does Ctrl-D.", "quit", "exit");

    private static final Command[] ALL = values();

    /** @param argument what follows the command's name, without the comments around it */
    public record Use(Command command, String argument) {}

    private final String parameters;
    private final String purpose;
    private final String name;
    private final String alias;

    Command(String parameters, String purpose, String name) {
        this(parameters, purpose, name, name);
    }

    Command(String parameters, String purpose, String name, String alias) {
        this.parameters = parameters;
        this.purpose = purpose;
        this.name = name;
        this.alias = alias;
    }

    public static Optional<Command> named(String word) {
        for (Command command : ALL) {
            if (command.name.equalsIgnoreCase(word) || command.alias.equalsIgnoreCase(word)) {
                return Optional.of(command);
            }
        }
        return Optional.empty();
    }

    public static Optional<Use> of(String statement) {
        return Token.next(statement, 0)
                .flatMap(first -> named(statement.substring(first.start(), first.end()))
                        .map(command -> new Use(command, command.argument(statement.substring(first.end())))));
    }

    private String argument(String rest) {
        if (takesRawText()) {
            return rest.strip();
        }
        List<Token> code = Token.all(rest).stream().filter(Token::isCode).toList();
        return code.isEmpty()
                ? ""
                : rest.substring(code.getFirst().start(), code.getLast().end());
    }

    /** Whether its argument is a path or a command line, and not made of SQL's tokens. */
    public boolean takesRawText() {
        return this == SOURCE || this == SHELL;
    }

    /** These are SQL as well. */
    boolean needsSemicolon() {
        return this == USE || this == SET || this == UNSET;
    }

    public String word() {
        return name;
    }

    public String usage() {
        return ((alias.equals(name) ? name : name + " or " + alias) + " " + parameters).strip();
    }

    public String purpose() {
        return purpose;
    }
}

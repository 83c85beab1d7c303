package io.nyala.shell;

import io.nyala.shell.client.ClientException;
import io.nyala.shell.syntax.Command;
import io.nyala.shell.syntax.Secrets;
import io.nyala.shell.syntax.Sql;
import io.nyala.shell.syntax.Variables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** USE, SET and UNSET. The shell keeps variables and its own options, and notes the rest for a later session. */
record Assignments(Link link, Settings settings, Variables variables, Outputs outputs, StatementRunner runner) {
    void use(String database) throws ClientException {
        link.session().execute("USE " + database);
        link.noteDatabase(Sql.unquoted(database).toLowerCase(Locale.ROOT));
    }

    boolean set(String argument) throws ClientException, IOException {
        int equals = argument.indexOf('=');
        if (equals > 0) {
            assign(
                    argument.substring(0, equals).strip(),
                    argument.substring(equals + 1).strip());
        } else if (!argument.isEmpty() && !argument.equalsIgnoreCase("all")) {
            throw new IllegalArgumentException("Usage: " + Command.SET.usage());
        } else if (settings.isForPrograms()) {
            return runner.run("SET " + argument);
        } else {
            outputs.print(listing(link.session().execute("SET " + argument)));
        }
        return true;
    }

    private void assign(String name, String value) throws ClientException {
        Optional<String> variable = Variables.nameIn(name);
        Optional<ShellOption> own = ShellOption.named(name);
        if (variable.isPresent()) {
            variables.set(variable.get(), value);
            outputs.note("Variable " + variable.get() + " set to " + Secrets.shown(name, value));
        } else if (own.isPresent()) {
            settings.set(own.get(), Sql.unquoted(value));
        } else {
            String sql = value.isEmpty() ? "''" : value;
            link.session().execute("SET " + name + "=" + sql);
            if (Sql.unquoted(value).isEmpty()) {
                link.forgetOption(Sql.unquoted(name));
            } else {
                link.noteOption(Sql.unquoted(name), sql);
            }
            outputs.note(name.toUpperCase(Locale.ROOT) + " set to " + Secrets.shown(name, value));
        }
    }

    void unset(String name) throws ClientException {
        Optional<String> variable = Variables.nameIn(name);
        Optional<ShellOption> own = ShellOption.named(name);
        if (variable.isPresent()) {
            outputs.note(
                    variables.unset(variable.get())
                            ? "Unsetting variable " + variable.get()
                            : "No variable called " + variable.get() + " is set");
        } else if (own.isPresent()) {
            settings.unset(own.get());
            outputs.note("Unsetting shell option " + own.get());
        } else if (name.equalsIgnoreCase("all")) {
            link.session().execute("UNSET ALL");
            link.forgetOptions();
            outputs.note("Unsetting all options");
        } else {
            link.session().execute("UNSET " + name);
            link.forgetOption(Sql.unquoted(name));
            outputs.note("Unsetting option " + name.toUpperCase(Locale.ROOT));
        }
    }

    private List<String> listing(List<List<String>> queryOptions) {
        List<String> lines = new ArrayList<>(List.of("Query options (defaults shown in []):"));
        for (List<String> row : queryOptions) {
            String name = row.getFirst();
            lines.add("\t" + name + ": " + (link.hasSet(name) ? row.get(1) : "[" + row.get(1) + "]"));
        }
        lines.add("\nShell Options");
        for (ShellOption option : ShellOption.values()) {
            lines.add("\t" + option + ": " + settings.get(option).replace("\t", "\\t"));
        }
        lines.add("\nVariables:");
        variables.all().forEach((name, value) -> lines.add("\t" + name + ": " + Secrets.shown(name, value)));
        if (variables.all().isEmpty()) {
            lines.add("\tNo variables defined.");
        }
        return lines;
    }
}

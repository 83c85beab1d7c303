package io.nyala.shell;

import io.nyala.shell.client.Endpoint;
import io.nyala.shell.output.DelimitedPrinter;
import io.nyala.shell.output.ResultPrinter;
import io.nyala.shell.output.TablePrinter;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The command line. Names follow impala-shell. */
@CommandLine.Command(
        name = "nyala shell",
        sortOptions = false,
        description = "Runs the statements of -q, -f or standard input, or prompts for them on a terminal.")
final class ShellOptions {
    @Option(
            names = {"-i", "--impalad"},
            paramLabel = "HOST[:PORT]",
            description = "The coordinator. Default: localhost:21050.")
    Endpoint endpoint = Endpoint.parse("localhost");

    @Option(
            names = {"-d", "--database"},
            paramLabel = "DB",
            description = "The database to start in.")
    @Nullable
    String database;

    @Option(
            names = {"-q", "--query"},
            paramLabel = "SQL",
            description = "Statements to run.")
    @Nullable
    String query;

    @Option(
            names = {"-f", "--query_file"},
            paramLabel = "FILE",
            description = "A file of statements to run, or - for standard input.")
    @Nullable
    String file;

    @Option(
            names = {"-c", "--ignore_query_failure"},
            description = "Go on after a statement fails. The exit status is still 1.")
    boolean continueAfterFailure;

    @Option(
            names = {"-Q", "--query_option"},
            paramLabel = "NAME=VALUE",
            description = "Sets a query option.")
    Map<String, String> queryOptions = new LinkedHashMap<>();

    @Option(
            names = {"-B", "--delimited"},
            description = "Print delimited rows instead of tables.")
    boolean delimited;

    @Option(names = "--output_delimiter", paramLabel = "TEXT", description = "The delimiter of -B. Default: \\t.")
    String delimiter = "\t";

    @Option(names = "--print_header", description = "With -B, print the column names first.")
    boolean printHeader;

    @Option(
            names = {"-p", "--show_profiles"},
            description = "Print the profile after each statement; with -B, to standard error.")
    boolean showProfiles;

    @Option(names = "--quiet", description = "Print no row counts and times.")
    boolean quiet;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this text.")
    boolean help;

    /** Returns the parser too, which knows the usage text. */
    CommandLine parse(String... arguments) {
        CommandLine parser = new CommandLine(this)
                .registerConverter(Endpoint.class, Endpoint::parse)
                .setExpandAtFiles(false);
        parser.parseArgs(arguments);
        if (query != null && file != null) {
            throw new ParameterException(parser, "-q and -f exclude each other");
        }
        if (delimiter.isEmpty()) {
            throw new ParameterException(parser, "--output_delimiter is empty");
        }
        return parser;
    }

    /** The statements that give a new session the state that -d and -Q ask for. */
    List<String> sessionSetUp() {
        List<String> statements = new ArrayList<>();
        queryOptions.forEach((name, value) -> statements.add("SET " + identifier(name) + "=" + literal(value)));
        if (database != null) {
            statements.add("USE " + identifier(database));
        }
        return statements;
    }

    private static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static String literal(String value) {
        return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    ResultPrinter printer(PrintStream out, List<String> columnNames) {
        if (!delimited) {
            return new TablePrinter(out, columnNames);
        }
        ResultPrinter printer = new DelimitedPrinter(out, delimiter.equals("\\t") ? "\t" : delimiter);
        if (printHeader) {
            printer.add(List.of(columnNames));
        }
        return printer;
    }
}

package io.nyala.shell.flag;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The flags, in the order of the help. A flag's long name is that of its constant, in lower case. */
public enum Flag {
    IMPALAD("i", "HOST[:PORT]", "The coordinator. Default: localhost, and port 21050, or 28000 for hs2-http."),
    PROTOCOL("", "NAME", "hs2, the default, or hs2-http."),
    DATABASE("d", "DB", "The database to start in."),
    USER("u", "NAME", "The user. Default: that of the operating system."),
    QUERY("q", "SQL", "Statements to run."),
    QUERY_FILE("f", "FILE", "A file of statements to run, or - for standard input."),
    IGNORE_QUERY_FAILURE("c", "", "Go on after a statement fails. The exit status is still 1."),
    QUERY_OPTION("Q", "NAME=VALUE", "Sets a query option. May be repeated."),
    VAR("", "NAME=VALUE", "Sets a variable, for ${var:NAME}. May be repeated."),
    OUTPUT_FORMAT("", "NAME", "table, the default, or vertical, delimited, json or jsonl."),
    DELIMITED("B", "", "Print delimited rows."),
    VERTICAL("E", "", "Print a line for each value."),
    OUTPUT_DELIMITER("", "TEXT", "The delimiter of -B. Default: \\t."),
    PRINT_HEADER("", "", "With -B, print the column names first."),
    OUTPUT_FILE("o", "FILE", "Write results to a file, which is emptied first."),
    HS2_FP_FORMAT("", "SPEC", "A format for FLOAT and DOUBLE, such as .2f or 16G."),
    SHOW_PROFILES("p", "", "Print the profile after each statement; with -B or JSON, to standard error."),
    PROFILE_OUTPUT("", "FILE", "Write profiles to a file, which is emptied first."),
    PROFILE_FORMAT("", "NAME", "string, the default, or json."),
    VERBOSE("V", "", "Print statements, row counts and times. This is the default."),
    QUIET("", "", "Print only results, warnings and errors."),
    BEESWAX_COMPAT_NUM_ROWS("", "", "Print a row count even for a statement without a result."),
    LIVE_PROGRESS("", "", "Show a progress bar. This is the default at the prompt."),
    DISABLE_LIVE_PROGRESS("", "", "Show no progress bar."),
    LIVE_SUMMARY("", "", "Show the operators' rows and times while a statement runs."),
    SSL("", "", "Use TLS, and check the server's certificate and host name."),
    CA_CERT("", "FILE", "Trust these certificates, in PEM, and not the authorities that the JDK knows."),
    VERIFY_CERT("", "", "Check the certificate. This is the default."),
    NO_VERIFY_CERT("", "", "Without --ca_cert, accept any certificate."),
    LDAP("l", "", "Log in with a password."),
    LDAP_PASSWORD_CMD("", "COMMAND", "A program that prints the password. Default: ask for it."),
    AUTH_CREDS_OK_IN_CLEAR("", "", "Allow -l without --ssl."),
    KERBEROS("k", "", "Log in with the ticket from kinit."),
    KERBEROS_SERVICE_NAME("s", "NAME", "The service in the server's principal. Default: impala."),
    KERBEROS_HOST_FQDN("b", "HOST", "The host in the server's principal. Default: that of -i."),
    CLIENT_CONNECT_TIMEOUT_MS("t", "N", "How long to wait for a connection; 0 is for ever. Default: 60000."),
    FETCH_SIZE("", "N", "Rows to fetch at a time. Default: 8192."),
    HTTP_PATH("", "PATH", "Default: cliservice."),
    HTTP_COOKIE_NAMES("", "NAME,...", "The cookies to send back. Default: *, which is all."),
    HTTP_SOCKET_TIMEOUT_S("", "N", "How long to wait for any answer over HTTP."),
    CONNECT_MAX_TRIES("", "N", "How often to try a call over HTTP that may safely be repeated. Default: 4."),
    USE_NEW_HTTP_CONNECTION("", "", "Connect anew for each call."),
    NO_HTTP_TRACING("", "", "Has no effect: no tracing headers are sent."),
    CONFIG_FILE("", "FILE", "Read this and not ~/.impalarc."),
    HISTORY_FILE("", "FILE", "Default: $IMPALA_HISTFILE, or ~/.impalahistory."),
    HISTORY_MAX("", "N", "How many entries the history keeps. Default: 1000."),
    VERSION("v", "", "Print the version."),
    HELP("h", "", "Print this text."),
    JWT("j", ""),
    JWT_CMD("", "COMMAND"),
    OAUTH("a", ""),
    OAUTH_CMD("", "COMMAND"),
    OAUTH_CLIENT_ID("", "ID"),
    OAUTH_CLIENT_SECRET_CMD("", "COMMAND"),
    OAUTH_SERVER("", "HOST"),
    OAUTH_ENDPOINT("", "PATH"),
    OAUTH_MOCK_RESPONSE_CMD("", "COMMAND"),
    USE_LDAP_TEST_PASSWORD("", ""),
    STRICT_HS2_PROTOCOL("", ""),
    HS2_X_FORWARD("", "ADDRESS"),
    RPC_STDOUT("", ""),
    RPC_FILE("", "FILE");

    private final String letter;
    private final String parameter;
    private final String purpose;

    /** One of impala-shell's that is known only to be refused. */
    Flag(String letter, String parameter) {
        this(letter, parameter, "");
    }

    Flag(String letter, String parameter, String purpose) {
        this.letter = letter;
        this.parameter = parameter;
        this.purpose = purpose;
    }

    String longName() {
        return name().toLowerCase(Locale.ROOT);
    }

    String letter() {
        return letter;
    }

    boolean isSwitch() {
        return parameter.isEmpty();
    }

    boolean isSupported() {
        return !purpose.isEmpty();
    }

    /** The switch that this one turns off. */
    Optional<Flag> opposite() {
        return switch (this) {
            case QUIET -> Optional.of(VERBOSE);
            case DISABLE_LIVE_PROGRESS -> Optional.of(LIVE_PROGRESS);
            case NO_VERIFY_CERT -> Optional.of(VERIFY_CERT);
            default -> Optional.empty();
        };
    }

    public static List<String> help() {
        List<String> lines = new ArrayList<>(List.of(
                "Usage: nyala shell [FLAG]...",
                "Runs the statements of -q, -f or standard input, or prompts for them on a terminal.",
                ""));
        for (Flag flag : values()) {
            if (flag.isSupported()) {
                String names = (flag.letter.isEmpty() ? "    " : "-" + flag.letter + ", ")
                        + flag
                        + (flag.isSwitch() ? "" : "=" + flag.parameter);
                lines.add("  %-34s %s".formatted(names, flag.purpose));
            }
        }
        return lines;
    }

    @Override
    public String toString() {
        return "--" + longName();
    }
}

package io.nyala.shell.flag;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.shell.output.Glyphs;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gets a password from a program, or else from the terminal, or else from the first line of standard input. */
public record Passwords(Environment environment, InputStream in) {
    private static final File TERMINAL = new File("/dev/tty");
    private static final int MAX_BYTES = 64 << 10;

    String of(String user, Optional<String> command) throws IOException {
        String password =
                command.isPresent() ? printedBy(words(command.get())) : asked("LDAP password for " + user + ": ");
        if (password.isEmpty()) {
            throw new IOException("the password is empty");
        }
        return password;
    }

    /** Errors name only the program, since its arguments may be the password. */
    private static String printedBy(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .inheritIO()
                .redirectOutput(ProcessBuilder.Redirect.PIPE)
                .start();
        byte[] output;
        try (InputStream printed = process.getInputStream()) {
            output = printed.readNBytes(MAX_BYTES);
        }
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw new IOException("the --ldap_password_cmd " + command.getFirst() + " ended with status " + status);
        }
        return new String(output, UTF_8).replaceFirst("\r?\n\\z", "");
    }

    /** Splits as Python's shlex does: by quotes and backslashes, but with nothing expanded. */
    static List<String> words(String command) {
        List<String> words = new ArrayList<>();
        StringBuilder word = new StringBuilder();
        boolean isInWord = false;
        char quote = 0;
        String text = command + " ";
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (quote == 0 && Character.isWhitespace(c)) {
                if (isInWord) {
                    words.add(word.toString());
                }
                word.setLength(0);
                isInWord = false;
                continue;
            }
            isInWord = true;
            if (c == '\\' && (quote == 0 || (quote == '"' && "\"\\".indexOf(text.charAt(at + 1)) >= 0))) {
                word.append(text.charAt(++at));
            } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
                quote = quote == 0 ? c : 0;
            } else {
                word.append(c);
            }
        }
        if (isInWord || words.isEmpty()) {
            throw new UsageException("--ldap_password_cmd is empty, or ends inside quotes");
        }
        return words;
    }

    /** Java's console is of no use here: there is none once input or output is redirected. */
    private String asked(String question) throws IOException {
        if (!environment.isProcess() || !hasTerminal()) {
            return line(in);
        }
        Thread restoration = new Thread(() -> setEcho(true));
        Runtime.getRuntime().addShutdownHook(restoration);
        try (InputStream keys = new FileInputStream(TERMINAL);
                OutputStream screen = new FileOutputStream(TERMINAL)) {
            if (!setEcho(false)) {
                throw new IOException("stty could not hide the password. Use --ldap_password_cmd");
            }
            screen.write(Glyphs.harmless(question).getBytes(UTF_8));
            String password = line(keys);
            screen.write('\n');
            return password;
        } finally {
            setEcho(true);
            Runtime.getRuntime().removeShutdownHook(restoration);
        }
    }

    private static boolean hasTerminal() {
        try (InputStream _ = new FileInputStream(TERMINAL)) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static boolean setEcho(boolean isOn) {
        try {
            ProcessBuilder stty = new ProcessBuilder("stty", isOn ? "echo" : "-echo").redirectInput(TERMINAL);
            return stty.start().onExit().join().exitValue() == 0;
        } catch (IOException _) {
            return false;
        }
    }

    private static String line(InputStream source) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = source.read(); next >= 0 && next != '\n' && line.size() < MAX_BYTES; next = source.read()) {
            line.write(next);
        }
        return line.toString(UTF_8);
    }
}

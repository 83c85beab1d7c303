package io.nyala.shell.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Text cut into statements at the semicolons that stand outside quotes and comments.
 *
 * @param statements those that hold more than comments, without their semicolons
 * @param isComplete whether nothing but comments follows the last semicolon
 */
public record Script(List<String> statements, boolean isComplete) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    public static Script read(InputStream source, String name) throws IOException {
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(source.readAllBytes()))
                    .toString();
            return parse(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text);
        } catch (CharacterCodingException e) {
            throw new IOException(name + " is not UTF-8 text", e);
        }
    }

    public static Script read(Path file) throws IOException {
        try (InputStream source = new FileInputStream(file.toFile())) {
            return read(source, file.toString());
        }
    }

    public static Script parse(String text) {
        List<String> statements = new ArrayList<>();
        int start = 0;
        for (Optional<Token> first = Token.next(text, 0); first.isPresent(); first = Token.next(text, start)) {
            int end = endOfStatement(text, first.get());
            if (end > first.get().start()) {
                statements.add(text.substring(start, end).strip());
            }
            if (end == text.length()) {
                return new Script(List.copyOf(statements), false);
            }
            start = end + 1;
        }
        return new Script(List.copyOf(statements), true);
    }

    private static int endOfStatement(String text, Token first) {
        // What starts a comment in SQL is an option or a wildcard to the system's shell.
        boolean hasComments = Command.named(text.substring(first.start(), first.end()))
                .filter(Command::takesRawText)
                .isEmpty();
        int at = first.start();
        while (at < text.length() && text.charAt(at) != ';') {
            boolean startsComment = text.startsWith("--", at) || text.startsWith("/*", at);
            at = startsComment && !hasComments ? at + 1 : Token.at(text, at).end();
        }
        return at;
    }

    /** Whether Enter runs it. The shell's own commands take one line, and so need no semicolon. */
    public boolean isReadyToRun() {
        return isComplete
                || Command.of(statements.getLast())
                        .filter(use -> !use.command().needsSemicolon())
                        .isPresent();
    }
}

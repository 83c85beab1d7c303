package io.nyala.shell.editor;

import io.nyala.shell.output.Glyphs;
import io.nyala.shell.syntax.Command;
import io.nyala.shell.syntax.Keywords;
import io.nyala.shell.syntax.Token;
import java.util.Optional;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours what is being typed, with the terminal's own palette. */
final class SqlHighlighter extends DefaultHighlighter {
    /** It runs at each key. */
    private static final int MAX_CHARS = 20_000;

    @Override
    public AttributedString highlight(LineReader reader, String text) {
        boolean isMarking = reader.getSearchTerm() != null || reader.getRegionActive() != LineReader.RegionType.NONE;
        boolean hasControls = !Glyphs.harmless(text).equals(text);
        return isMarking || hasControls || text.length() > MAX_CHARS ? super.highlight(reader, text) : coloured(text);
    }

    static AttributedString coloured(String text) {
        AttributedStringBuilder coloured = new AttributedStringBuilder();
        boolean isFirst = true;
        boolean isRaw = false;
        for (Token token : Token.all(text)) {
            String word = token.word(text);
            Optional<Command> command = isFirst ? Command.named(word) : Optional.empty();
            AttributedStyle style =
                    command.isPresent() ? keyword() : isRaw ? AttributedStyle.DEFAULT : styleOf(token, word);
            coloured.append(text.substring(token.start(), token.end()), style);
            isRaw = (isRaw && !word.equals(";"))
                    || command.filter(Command::takesRawText).isPresent();
            isFirst = token.isCode() ? word.equals(";") : isFirst;
        }
        return coloured.toAttributedString();
    }

    private static AttributedStyle styleOf(Token token, String word) {
        return switch (token.kind()) {
            case WORD -> Keywords.ALL.contains(word) ? keyword() : AttributedStyle.DEFAULT;
            case STRING -> AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
            case NUMBER -> AttributedStyle.DEFAULT.foreground(AttributedStyle.CYAN);
            case VARIABLE -> AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
            case UNCLOSED -> AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW);
            case COMMENT -> AttributedStyle.DEFAULT.faint();
            case SPACE, QUOTED_NAME, SYMBOL -> AttributedStyle.DEFAULT;
        };
    }

    private static AttributedStyle keyword() {
        return AttributedStyle.BOLD.foreground(AttributedStyle.BLUE);
    }
}

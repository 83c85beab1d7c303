package io.nyala.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Where results go, in UTF-8 whatever the locale says: standard output or a file. */
public final class Destination implements AutoCloseable {
    private static final int BUFFER_CHARS = 64 << 10;
    private static final int FILE_TYPE_BITS = 0xF000;
    private static final int CHARACTER_DEVICE = 0x2000;

    private final Writer writer;
    private final boolean isTerminal;
    private final boolean isOwn;

    private Destination(OutputStream stream, boolean isTerminal, boolean isOwn) {
        writer = new BufferedWriter(new OutputStreamWriter(stream, UTF_8), BUFFER_CHARS);
        this.isTerminal = isTerminal;
        this.isOwn = isOwn;
    }

    /** Closing it leaves the stream open. */
    public static Destination of(OutputStream stream, boolean isTerminal) {
        return new Destination(stream, isTerminal, false);
    }

    public static Destination appendingTo(Path file) throws IOException {
        return new Destination(new FileOutputStream(file.toFile(), true), mayBeTerminal(file), true);
    }

    /** Whether it is a character device. To ask the C library for more would slow each start. */
    public static boolean mayBeTerminal(Path file) {
        try {
            return ((Integer) Files.getAttribute(file, "unix:mode") & FILE_TYPE_BITS) == CHARACTER_DEVICE;
        } catch (IOException | UnsupportedOperationException _) {
            return false;
        }
    }

    /** Whether a write failed because the reader has gone. Java gives only the system's words, in the user's language. */
    public static boolean isBrokenPipe(IOException failure) {
        try {
            Pipe pipe = Pipe.open();
            pipe.source().close();
            try (Pipe.SinkChannel sink = pipe.sink()) {
                sink.write(ByteBuffer.allocate(1));
            }
            return false;
        } catch (IOException broken) {
            return Objects.equals(broken.getMessage(), failure.getMessage());
        }
    }

    public Writer writer() {
        return writer;
    }

    public boolean isTerminal() {
        return isTerminal;
    }

    public void print(List<String> lines) throws IOException {
        for (String line : lines) {
            writer.append(Glyphs.harmless(line)).append('\n');
        }
        writer.flush();
    }

    @Override
    public void close() throws IOException {
        if (isOwn) {
            writer.close();
        } else {
            writer.flush();
        }
    }
}

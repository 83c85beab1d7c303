package io.nyala.shell;

import io.nyala.shell.editor.Completions;
import io.nyala.shell.editor.Editor;
import io.nyala.shell.editor.ServerNames;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.hive.service.rpc.thrift.TCLIService;

/**
 * Goes through a start without a cluster or a terminal. {@code bin/nyala} runs it after each build, and has the JVM
 * archive the classes that were loaded, which later starts then need not read and verify.
 */
final class Rehearsal {
    private static final List<String> CALLS = List.of(
            "OpenSession",
            "ExecuteStatement",
            "GetOperationStatus",
            "GetResultSetMetadata",
            "FetchResults",
            "CloseOperation",
            "CloseSession");

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException, InterruptedException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            Shell shell = new Shell(InputStream.nullInputStream(), System.out, System.err);
            shell.run("-i", "127.0.0.1:" + silent.getLocalPort(), "-t", "50", "-q", "select 1");
        }
        for (String call : CALLS) {
            Class.forName(TCLIService.class.getName() + "$" + call + "_args");
            Class.forName(TCLIService.class.getName() + "$" + call + "_result");
        }
        Thread.ofVirtual().start(Help::tip).join();
        Completions completions = new Completions(new ServerNames(Optional::empty, () -> ""), List.of(), Path::of);
        try (Editor editor = new Editor(List.of("select 1;"), completions, /* hasColours= */ true, () -> {})) {
            editor.read("> ");
        }
    }
}

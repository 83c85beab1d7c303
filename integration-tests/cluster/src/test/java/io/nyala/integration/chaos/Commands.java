package io.nyala.integration.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Runs the system's tools. */
final class Commands {
    private Commands() {}

    private record Outcome(int status, String output) {}

    /** Returns its output, and throws if it fails. */
    static String run(String... command) throws IOException {
        Outcome outcome = outcomeOf(command);
        if (outcome.status() != 0) {
            throw new IOException(String.join(" ", command) + ": " + outcome.output());
        }
        return outcome.output();
    }

    static boolean succeeds(String... command) {
        try {
            return outcomeOf(command).status() == 0;
        } catch (IOException _) {
            return false;
        }
    }

    private static Outcome outcomeOf(String... command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.onExit().join().exitValue(), output);
    }
}

package dev.mincompute.benchmarks;

import com.google.common.base.Preconditions;
import dev.mincompute.conformance.client.LocalServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** The server as {@code ./mincompute serve} starts it. */
final class Launcher {
    private Launcher() {}

    static LocalServer serve(Path serverJar, String... options) throws IOException {
        return LocalServer.start(command(serverJar), options);
    }

    /** Runs another command to its end. */
    static void run(Path serverJar, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder launcher = command(serverJar).redirectErrorStream(true);
        launcher.command().addAll(List.of(arguments));
        Process process = launcher.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Preconditions.checkState(process.waitFor() == 0, "%s", output);
    }

    private static ProcessBuilder command(Path serverJar) {
        ProcessBuilder launcher = new ProcessBuilder(
                serverJar.resolveSibling("../../mincompute").normalize().toString());
        launcher.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return launcher;
    }
}

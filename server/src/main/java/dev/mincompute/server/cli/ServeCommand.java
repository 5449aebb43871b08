package dev.mincompute.server.cli;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.http.HttpServer;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the server until the process is told to stop. */
@Command(
        name = "serve",
        description =
                "Serve the REST, Tunnel and control APIs on one port. Each option can also be set as a MINCOMPUTE_* variable.")
final class ServeCommand implements Callable<Integer> {
    private static final Duration LONGEST_SHUTDOWN = Duration.ofSeconds(15);

    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on. Default: ${DEFAULT-VALUE}.")
    private String host = "127.0.0.1";

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The port to listen on; 0 picks one. Default: ${DEFAULT-VALUE}.")
    private int port = 8080;

    @Option(
            names = "--stop-with-input",
            description = "Stop when standard input ends, as it does when a parent process dies.")
    private boolean stopsWithInput;

    @Option(
            names = "--allow-udf-code",
            description = "Run SELECT TRANSFORM and code embedded in scripts, and users' Java and Python functions"
                    + " even off loopback and without access keys.")
    private boolean allowUdfCode;

    @Mixin
    private EmulatorOptions options = new EmulatorOptions();

    @Override
    public Integer call() throws InterruptedException, IOException {
        Emulator emulator = options.start();
        if (allowUdfCode) {
            emulator.instances().allowEmbeddedCode();
        }
        HttpServer server = new HttpServer(emulator, host, port, options.accessKeys());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> closeInTime(server, emulator)));
        System.out.println("MinCompute ready on " + server.url());
        emulator.warehouse().repeat(HeapTrimmer.INTERVAL, new HeapTrimmer());
        if (stopsWithInput) {
            ByteStreams.exhaust(System.in);
        } else {
            Thread.currentThread().join();
        }
        return 0;
    }

    /** DuckDB can take long to notice an interrupt. Commits are already durable, so the process need not wait for it. */
    private static void closeInTime(HttpServer server, Emulator emulator) {
        Thread closing = new Thread(() -> {
            server.close();
            emulator.close();
        });
        closing.start();
        Uninterruptibles.joinUninterruptibly(closing, LONGEST_SHUTDOWN);
    }
}

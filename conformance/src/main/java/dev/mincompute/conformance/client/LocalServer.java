package dev.mincompute.conformance.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The packaged server as a child process, on a free loopback port. */
public final class LocalServer implements AutoCloseable {
    private static final int SECONDS_TO_STOP = 30;
    private static final String READY = "MinCompute ready on ";
    private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";
    private static final String QUICK_COLLECTOR = "-XX:+UseSerialGC";

    private final Process process;
    private final String endpoint;

    private LocalServer(Process process, String endpoint) {
        this.process = process;
        this.endpoint = endpoint;
    }

    /** Starts {@code serve} with these options alone: MINCOMPUTE_* variables are not passed on. */
    public static LocalServer start(Path jar, String... options) throws IOException {
        return start(java(existing(jar)), options);
    }

    /** The same, on a JVM with its default compilers, as users run it. */
    public static LocalServer startOptimising(Path jar, String... options) throws IOException {
        ProcessBuilder builder = java(existing(jar));
        builder.command().removeAll(List.of(QUICK_COMPILER, QUICK_COLLECTOR));
        return start(builder, options);
    }

    /** The same, by any command that runs MinCompute. */
    public static LocalServer start(ProcessBuilder builder, String... options) throws IOException {
        builder.command().addAll(List.of("serve", "--port", "0"));
        builder.command().addAll(List.of(options));
        withoutOwnVariables(builder).redirectError(ProcessBuilder.Redirect.INHERIT);
        Process process = builder.start();
        // The server must not outlive a run that is interrupted.
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        BufferedReader output = process.inputReader(UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith(READY)) {
                return new LocalServer(process, line.substring(READY.length()).strip());
            }
        }
        throw new IOException("The server ended before it was ready");
    }

    /** The command that runs a jar on this JVM's Java. */
    public static ProcessBuilder java(Path jar, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        // These processes are too short-lived to gain from the optimising compiler or a concurrent collector.
        ProcessBuilder builder = new ProcessBuilder(java, QUICK_COMPILER, QUICK_COLLECTOR, "-jar", jar.toString());
        builder.command().addAll(List.of(arguments));
        return withoutOwnVariables(builder);
    }

    private static ProcessBuilder withoutOwnVariables(ProcessBuilder builder) {
        builder.environment().keySet().removeIf(name -> name.startsWith("MINCOMPUTE_"));
        return builder;
    }

    private static Path existing(Path jar) throws IOException {
        if (!Files.isRegularFile(jar)) {
            throw new IOException(jar + " does not exist; build it with `mvn package`, or give --endpoint");
        }
        return jar;
    }

    public long pid() {
        return process.pid();
    }

    public String endpoint() {
        return endpoint;
    }

    /** The processor time that the server has used so far, which other work on the machine hardly changes. */
    public Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    public Target target(String project) {
        return new Target(endpoint, project, Keys.from(Map.of()));
    }

    /** Ends the process with no chance to tidy up, as {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Sends SIGTERM, and gives the exit status. A server that does not end in time is killed. */
    public int terminate() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, SECONDS_TO_STOP, TimeUnit.SECONDS)
                .join();
        kill();
        return process.exitValue();
    }

    @Override
    public void close() {
        terminate();
    }
}

package dev.mincompute.benchmarks;

import com.google.common.base.Throwables;
import dev.mincompute.conformance.client.LocalServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs the benchmarks whose names match a pattern, and prints a table. */
public final class Benchmarks {
    private static final List<Benchmark> ALL = List.of(
            new StartUp(),
            new SmallStatements(),
            new PartitionScale(),
            new StatementScale(),
            new FileLoads(),
            new TableScale(),
            new Tpch(),
            new Functions(),
            new Shapes(),
            new UserCode(),
            new RecordTransfers(),
            new ArrowTransfers(),
            new Upserts(),
            new SmallTransfers());

    /** These take many minutes, and run only when the pattern is their name. */
    private static final Map<String, Benchmark> BY_NAME = Map.of(
            "LongRun",
            new LongRun((jar, folder) -> Launcher.serve(jar)),
            "LongRunOnDisk",
            new LongRun((jar, folder) -> Launcher.serve(jar, "--data", folder)),
            "LongRunPlainJar",
            new LongRun((jar, folder) -> LocalServer.startOptimising(jar)));

    private Benchmarks() {}

    /** The arguments are the server's jar and the pattern. */
    public static void main(String[] arguments) throws Exception {
        // The SDK's executor leaves threads behind that would keep the JVM alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            System.err.print(Throwables.getStackTraceAsString(failure));
            System.exit(1);
        });
        Pattern only = Pattern.compile(arguments[1]);
        System.out.println("| Work | Time | Floor | Ratio |\n| --- | --- | --- | --- |");
        Benchmark named = BY_NAME.get(arguments[1]);
        if (named != null) {
            named.run(Path.of(arguments[0]), Benchmarks::print);
        }
        for (Benchmark benchmark : ALL) {
            if (only.matcher(benchmark.getClass().getSimpleName()).find()) {
                benchmark.run(Path.of(arguments[0]), Benchmarks::print);
            }
        }
        System.exit(0);
    }

    private static void print(String work, double millis, double floorMillis) {
        System.out.printf(
                Locale.ROOT, "| %s | %,.1f ms | %,.1f ms | %.2f |%n", work, millis, floorMillis, millis / floorMillis);
    }
}

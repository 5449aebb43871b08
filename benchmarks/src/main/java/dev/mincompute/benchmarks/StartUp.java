package dev.mincompute.benchmarks;

import com.aliyun.odps.OdpsException;
import com.google.common.base.Preconditions;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.testkit.MinComputeServer;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** From launch to the first query's result, against a bare JVM that opens DuckDB from the same jar. */
final class StartUp implements Benchmark {
    private static final int ROUNDS = 5;
    private static final Duration SETTLING = Duration.ofSeconds(5);

    /** The launcher prepares its installation at its first start, and the test kit at its second. */
    private static final int WARM_UP = 2;

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        compare(report, serverJar, "`java -jar`", round -> queryAndKill(LocalServer.startOptimising(serverJar)));
        compare(report, serverJar, "`./mincompute serve`", round -> queryAndKill(Launcher.serve(serverJar)));
        List<MinComputeServer> kits = new ArrayList<>();
        compare(report, serverJar, "The test kit", round -> {
            kits.add(MinComputeServer.start(List.of()));
            Jobs.query(Iterables.getLast(kits).newProject().odps(), "SELECT 1;");
        });
        kits.forEach(MinComputeServer::close);
        String image = System.getenv("IMAGE_COMMAND");
        if (image == null) {
            report.note("The image", "not run: `IMAGE_COMMAND` is not set");
        } else {
            compare(
                    report,
                    serverJar,
                    "The image",
                    round -> queryAndKill(LocalServer.start(
                            new ProcessBuilder(new ArrayList<>(Splitter.on(' ').splitToList(image))),
                            "--host=127.0.0.1",
                            "--stop-with-input")));
        }
        try (LocalServer server = Launcher.serve(serverJar)) {
            Jobs.query(server.target("idle").odps(), "SELECT 1;");
            Thread.sleep(SETTLING.toMillis());
            report.note("Resident memory when idle, after one query", residentMegabytes(server.pid()) + " MB");
            Timing.compare(
                    report,
                    "`./mincompute sql` against a running server (floor: `--version`)",
                    WARM_UP,
                    ROUNDS,
                    round -> Launcher.run(serverJar, "sql", "--endpoint", server.endpoint(), "-e", "SELECT 1;"),
                    round -> Launcher.run(serverJar, "--version"));
        }
    }

    private static void compare(Report report, Path serverJar, String way, Timing.Work launch) throws Exception {
        Timing.compare(
                report,
                way + " to the first result (floor: a bare JVM with DuckDB)",
                WARM_UP,
                ROUNDS,
                launch,
                round -> runBareJvm(serverJar));
    }

    private static void queryAndKill(LocalServer server) throws OdpsException {
        Jobs.query(server.target("start").odps(), "SELECT 1;");
        server.kill();
    }

    private static long residentMegabytes(long pid) throws IOException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(pid)).start();
        return Long.parseLong(new String(ps.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip()) >> 10;
    }

    private static void runBareJvm(Path serverJar) throws IOException, InterruptedException, URISyntaxException {
        Path classes = Path.of(
                Bare.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-cp", classes + File.pathSeparator + serverJar, Bare.class.getName())
                .inheritIO()
                .start();
        Preconditions.checkState(process.waitFor() == 0, "The bare JVM failed");
    }

    static final class Bare {
        private Bare() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = connection.createStatement()) {
                statement.execute("SELECT 1");
            }
        }
    }
}

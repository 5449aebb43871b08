package dev.mincompute.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.task.SQLTask;
import com.google.common.base.Preconditions;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.math.Quantiles;
import dev.mincompute.conformance.client.LocalServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * 100,000 statements that create and drop 10,000 tables, from four clients with a project each. The floor of the last
 * 5,000 is the second 5,000.
 */
final class LongRun implements Benchmark {
    private static final int STATEMENTS_PER_ROUND = 10;
    private static final int ROUNDS_PER_STRETCH = 500;
    private static final int STRETCHES = 20;
    private static final int CLIENTS = 4;

    private final Start start;

    /** Starts the server, which may keep its data in the folder. */
    interface Start {
        LocalServer serve(Path serverJar, String folder) throws IOException;
    }

    /** Times are per statement. Resident memory swings with collections and checkpoints, so it is also sampled throughout. */
    private record Stretch(double medianMillis, double serverCpuMillis, long medianMegabytes, long finalMegabytes) {}

    LongRun(Start start) {
        this.start = start;
    }

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (TemporaryFolder data = new TemporaryFolder();
                LocalServer server = start.serve(serverJar, data.path().toString())) {
            List<Odps> clients = new ArrayList<>();
            while (clients.size() < CLIENTS) {
                Odps odps = server.target("long" + clients.size()).odps();
                Jobs.run(odps, "CREATE TABLE totals (k BIGINT, n BIGINT) PARTITIONED BY (pt STRING);");
                Jobs.run(
                        odps,
                        "CREATE TABLE latest (k BIGINT NOT NULL PRIMARY KEY, n BIGINT) TBLPROPERTIES ('transactional' = 'true');");
                clients.add(odps);
            }
            List<Stretch> stretches = new ArrayList<>(List.of(stretch(server, clients, 0)));
            long earlyHeap = liveHeapMegabytes(server);
            while (stretches.size() < STRETCHES) {
                stretches.add(stretch(server, clients, stretches.size()));
            }
            Stretch last = Iterables.getLast(stretches);
            report.add(
                    "A statement after 95,000 (floor: after 5,000)",
                    last.medianMillis(),
                    stretches.get(1).medianMillis());
            report.add(
                    "The server's CPU time for it",
                    last.serverCpuMillis(),
                    stretches.get(1).serverCpuMillis());
            report.note(
                    "Resident memory after 5,000 and after 100,000",
                    stretches.get(0).finalMegabytes() + " MB, " + last.finalMegabytes() + " MB");
            report.note(
                    "Its median over the second and the last 5,000",
                    stretches.get(1).medianMegabytes() + " MB, " + last.medianMegabytes() + " MB");
            report.note(
                    "Live heap after 5,000 and after 100,000", earlyHeap + " MB, " + liveHeapMegabytes(server) + " MB");
        }
    }

    private static Stretch stretch(LocalServer server, List<Odps> clients, int number) throws Exception {
        Duration cpuBefore = cpuTime(server);
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<List<Double>>> runs = clients.stream()
                .map(odps -> threads.submit(() -> rounds(odps, number)))
                .toList();
        threads.shutdown();
        List<Long> megabytes = new ArrayList<>();
        do {
            megabytes.add(residentMegabytes(server));
        } while (!threads.awaitTermination(1, TimeUnit.SECONDS));
        List<Double> times = new ArrayList<>();
        for (Future<List<Double>> run : runs) {
            times.addAll(run.get());
        }
        Stretch stretch = new Stretch(
                Quantiles.median().compute(times) / STATEMENTS_PER_ROUND,
                (double) cpuTime(server).minus(cpuBefore).toMillis() / ROUNDS_PER_STRETCH / STATEMENTS_PER_ROUND,
                Math.round(Quantiles.median().compute(megabytes)),
                residentMegabytes(server));
        System.err.println((number + 1) * ROUNDS_PER_STRETCH * STATEMENTS_PER_ROUND + " statements: " + stretch);
        return stretch;
    }

    private static List<Double> rounds(Odps odps, int stretch) throws Exception {
        int count = ROUNDS_PER_STRETCH / CLIENTS;
        List<Double> times = new ArrayList<>();
        for (int round = stretch * count; times.size() < count; round++) {
            times.add(Timing.millis(each -> round(odps, each), round));
        }
        return times;
    }

    /** What one test of a suite might do: a table of its own, and two that all tests share. */
    private static void round(Odps odps, int round) throws OdpsException, IOException {
        String table = "t" + round;
        Jobs.run(odps, "CREATE TABLE " + table + " (k BIGINT, s STRING);");
        Jobs.run(odps, "INSERT INTO " + table + " VALUES (1, 'a" + round + "'), (2, 'b'), (2, 'c');");
        Jobs.query(odps, "SELECT k, initcap(max(s)) AS s" + round + " FROM " + table + " GROUP BY k;");
        Jobs.run(odps, "ALTER TABLE " + table + " ADD COLUMNS (n BIGINT);");
        Jobs.run(odps, "INSERT INTO " + table + " VALUES (3, 'd', " + round + ");");
        Jobs.run(
                odps,
                "INSERT OVERWRITE TABLE totals PARTITION (pt = 'p" + round % 30 + "') SELECT k, count(*) FROM " + table
                        + " GROUP BY k;");
        Jobs.run(odps, "INSERT INTO latest VALUES (" + round % 20 + ", " + round + ");");
        String join =
                "SELECT t.k, l.n FROM totals t LEFT JOIN latest l ON t.k = l.k WHERE t.pt = 'p" + round % 30 + "';";
        Preconditions.checkState(Iterators.size(SQLTask.getResultSet(Jobs.run(odps, join))) == 3);
        Jobs.run(odps, "DESC " + table + ";");
        Jobs.run(odps, "DROP TABLE " + table + ";");
    }

    private static Duration cpuTime(LocalServer server) {
        return ProcessHandle.of(server.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }

    private static long residentMegabytes(LocalServer server) throws IOException {
        return numberFrom("(\\d+)", "ps", "-o", "rss=", "-p", Long.toString(server.pid())) / 1024;
    }

    private static long liveHeapMegabytes(LocalServer server) throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return numberFrom("Total\\s+\\d+\\s+(\\d+)", jcmd, Long.toString(server.pid()), "GC.class_histogram") >> 20;
    }

    private static long numberFrom(String pattern, String... command) throws IOException {
        String output =
                new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8);
        Matcher number = Pattern.compile(pattern).matcher(output);
        Preconditions.checkState(number.find(), "%s printed %s", command[0], output);
        return Long.parseLong(number.group(1));
    }
}

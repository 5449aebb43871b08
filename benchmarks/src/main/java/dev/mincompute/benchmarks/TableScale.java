package dev.mincompute.benchmarks;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.google.common.base.Verify;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.mincompute.conformance.client.Control;
import dev.mincompute.conformance.client.Keys;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.client.Target;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Work in a project of many tables, and putting a project back as it was. */
final class TableScale implements Benchmark {
    private static final int WARM_UP = 50;
    private static final int ROUNDS = 100;
    private static final int SEEDED_TABLES = 50;
    private static final String INSERT = "INSERT INTO t0 VALUES (1, 'one');";

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (TemporaryFolder init = new TemporaryFolder()) {
            measure(serverJar, init.path(), report);
        }
    }

    private static void measure(Path serverJar, Path init, Report report) throws Exception {
        Files.createDirectory(init.resolve("seeded"));
        Files.write(init.resolve("seeded/tables.sql"), tables(SEEDED_TABLES));
        try (LocalServer server = Launcher.serve(serverJar, "--init", init.toString())) {
            Odps many = fill(server.target("many").odps(), 5000);
            Odps few = fill(server.target("few").odps(), 100);
            Map<String, Function<Odps, Timing.Work>> kinds = ImmutableMap.of(
                    "Query", odps -> round -> Jobs.query(odps, "SELECT k FROM t" + round % 100 + ";"),
                    "Insert into", odps -> round -> Jobs.run(odps, INSERT),
                    "Describe",
                            odps -> round ->
                                    odps.tables().get("t" + round % 100).reload());
            for (Map.Entry<String, Function<Odps, Timing.Work>> kind : kinds.entrySet()) {
                Timing.compare(
                        report,
                        kind.getKey() + " one table of 5,000 (floor: of 100)",
                        WARM_UP,
                        ROUNDS,
                        kind.getValue().apply(many),
                        kind.getValue().apply(few));
            }
            measureListings(server, report);
            measureUndoing(server.target("seeded"), report);
        }
    }

    private static void measureListings(LocalServer server, Report report) throws Exception {
        try (CannedServer canned = new CannedServer(server.endpoint())) {
            Map<String, Function<String, Timing.Work>> kinds = ImmutableMap.of(
                    "List 5,000 tables",
                    endpoint -> round -> Verify.verify(Iterables.size(new Target(endpoint, "many", Keys.from(Map.of()))
                                    .odps()
                                    .tables())
                            == 5000),
                    "The console's page of those tables",
                    endpoint -> round -> Verify.verify(Resources.toByteArray(URI.create(endpoint + "/console/many")
                                            .toURL())
                                    .length
                            > 0));
            for (Map.Entry<String, Function<String, Timing.Work>> kind : kinds.entrySet()) {
                Timing.compare(
                        report,
                        kind.getKey() + " (floor: canned replies)",
                        WARM_UP / 10,
                        ROUNDS / 10,
                        kind.getValue().apply(server.endpoint()),
                        kind.getValue().apply(canned.endpoint()));
            }
        }
    }

    private static void measureUndoing(Target seeded, Report report) throws Exception {
        Control control = new Control(seeded);
        Timing.Work insert = round -> Jobs.run(seeded.odps(), INSERT);
        control.send("PUT", "/snapshots/start", "");
        Timing.compare(
                report,
                "Restore a project of 50 tables (floor: one INSERT)",
                WARM_UP,
                ROUNDS,
                round -> control.send("POST", "/snapshots/start/restore", ""),
                insert);
        Timing.compare(
                report,
                "Reset a project of 50 seeded tables (floor: one INSERT)",
                WARM_UP,
                ROUNDS,
                round -> control.send("POST", "/reset", ""),
                insert);
    }

    private static Odps fill(Odps odps, int count) throws OdpsException {
        for (String statement : tables(count)) {
            Jobs.run(odps, statement);
        }
        return odps;
    }

    private static List<String> tables(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "CREATE TABLE t" + i + " AS SELECT " + i + "L AS k, 'row' AS s;")
                .toList();
    }
}

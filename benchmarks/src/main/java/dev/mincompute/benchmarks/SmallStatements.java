package dev.mincompute.benchmarks;

import com.google.common.collect.ImmutableMap;
import dev.mincompute.conformance.client.Keys;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.client.Target;
import java.nio.file.Path;
import java.util.Map;

/** Calls 40 to 140 of each kind on a fresh server, against the same client with canned replies. */
final class SmallStatements implements Benchmark {
    private static final int WARM_UP = 40;
    private static final int ROUNDS = 100;
    private static final String PROJECT = "small";

    private interface Connector {
        Client connect(Target target) throws Exception;
    }

    private interface Call {
        void make(Client client, int round) throws Exception;
    }

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        measure(serverJar, report, "Java SDK", Client.Sdk::new);
        try (TemporaryFolder data = new TemporaryFolder()) {
            measure(
                    serverJar,
                    report,
                    "Java SDK, `--data`",
                    Client.Sdk::new,
                    "--data",
                    data.path().toString());
        }
        measure(serverJar, report, "JDBC", Client.Jdbc::new);
        measure(serverJar, report, "MaxQA", Client.MaxQa::new);
        if (Client.PyOdps.isInstalled()) {
            measure(serverJar, report, "PyODPS", Client.PyOdps::new);
        } else {
            report.note("PyODPS", "not run: `import odps` fails in $PYTHON");
        }
    }

    private static void measure(Path serverJar, Report report, String name, Connector connector, String... options)
            throws Exception {
        Map<String, Call> kinds = ImmutableMap.of(
                "CREATE TABLE",
                (client, round) -> client.run("CREATE TABLE t" + round + " (k BIGINT, s STRING);"),
                "one-row INSERT",
                (client, round) -> client.run("INSERT INTO t0 VALUES (" + round % 5 + ", 'row " + round + "');"),
                "small GROUP BY with its result",
                (client, round) ->
                        client.query("SELECT k, count(*) n FROM t0 WHERE s <> 'other " + round + "' GROUP BY k;"));
        try (LocalServer server = Launcher.serve(serverJar, options);
                Client real = connector.connect(server.target(PROJECT))) {
            for (Map.Entry<String, Call> kind : kinds.entrySet()) {
                // The replies are canned from a project of their own, where the same statement can run once more.
                try (CannedServer canned = new CannedServer(server.endpoint());
                        Client floor =
                                connector.connect(new Target(canned.endpoint(), "canned", Keys.from(Map.of())))) {
                    Timing.compare(
                            report,
                            name + ": " + kind.getKey() + " (floor: canned replies)",
                            WARM_UP,
                            ROUNDS,
                            round -> kind.getValue().make(real, round),
                            round -> kind.getValue().make(floor, round));
                }
            }
        }
    }
}

package dev.mincompute.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.client.Target;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;

/**
 * The most used functions over a million rows, against DuckDB's nearest function. The quickest take less time than a
 * client needs for any job, so they read the rows several times, and the time of the same statement on one row is taken
 * off both sides.
 */
final class Functions implements Benchmark {
    private static final int WARM_UP = 2;
    private static final int ROUNDS = 5;
    private static final int LONG_ENOUGH_MILLIS = 40;
    private static final int MOST_SCANS = 20;
    private static final String COLUMNS = "(n BIGINT, m BIGINT, x DOUBLE, price DECIMAL(18, 2), s STRING, code STRING,"
            + " digits STRING, day STRING, stamp STRING, t DATETIME, u DATETIME, csv STRING, doc STRING)";
    private static final String ROWS = """
            SELECT 1600000000 + i * 37, nullif(i %% 1000, 7), (hash(i) %% 2000000) / 100 - 9000, (hash(i) %% 9000000) / 100,
              CASE i %% 4 WHEN 0 THEN ' 订单 Order-' ELSE ' Customer order-' END || hash(i) %% 100000, nullif('k' || i %% 50, 'k3'),
              CAST(i * 7 AS VARCHAR), strftime(t, '%%Y%%m%%d'), strftime(t, '%%Y-%%m-%%d %%H:%%M:%%S'), t, t + to_hours(i %% 9000),
              'a' || i %% 10 || ',bb' || i || ',c', '{"id":' || i || ',"user":{"name":"u' || i %% 977 || '"},"tags":[1,2]}'
            FROM (SELECT i, TIMESTAMP '2020-01-01' + to_seconds(i * 97) AS t FROM range(%d) r(i))""";

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (LocalServer server = Launcher.serve(serverJar);
                Reference duckDb = new Reference()) {
            Target target = server.target("functions");
            fill("million", 1_000_000, duckDb, target);
            fill("single", 1, duckDb, target);
            Summary summary = new Summary(report);
            for (String line : Resources.readLines(Resources.getResource(Functions.class, "functions.tsv"), UTF_8)) {
                List<String> forms = Splitter.on('\t').splitToList(line);
                String nearest = Iterables.getLast(forms);
                double once = Timing.millis(round -> duckDb.query(select(nearest, "million", 1)), 0);
                int scans = (int) Math.min(Math.ceil(LONG_ENOUGH_MILLIS / once), MOST_SCANS);
                summary.add(
                        "`" + forms.get(0) + "` (floor: DuckDB)",
                        millisOfAScan(forms.get(0), scans, query -> Jobs.query(target.odps(), query)),
                        millisOfAScan(nearest, scans, duckDb::query));
            }
            summary.addGeometricMean("Functions, geometric mean");
        }
    }

    private interface Engine {
        void query(String sql) throws Exception;
    }

    private static double millisOfAScan(String aggregate, int scans, Engine engine) throws Exception {
        double[] net = new double[1];
        Timing.compare(
                (name, million, single) -> net[0] = million - single,
                aggregate,
                WARM_UP,
                ROUNDS,
                round -> engine.query(select(aggregate, "million", scans)),
                round -> engine.query(select(aggregate, "single", scans)));
        return net[0] / scans;
    }

    private static String select(String aggregate, String table, int scans) {
        return "SELECT " + aggregate + " FROM ("
                + String.join(" UNION ALL ", Collections.nCopies(scans, "SELECT * FROM " + table)) + ") scans;";
    }

    static void fill(String table, int rows, Reference duckDb, Target target) throws Exception {
        duckDb.execute("CREATE TABLE " + table + COLUMNS + "; INSERT INTO " + table + " " + ROWS.formatted(rows));
        Jobs.run(target.odps(), "CREATE TABLE " + table + COLUMNS + ";");
        duckDb.copy(table, target);
    }
}

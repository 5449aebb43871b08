package dev.mincompute.benchmarks;

import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import dev.mincompute.conformance.client.LocalServer;
import java.nio.file.Path;
import java.util.function.Function;

/** Work on one partition of 60,000, against the same work on one of 100. */
final class PartitionScale implements Benchmark {
    private static final int MANY = 60_000;
    private static final int FEW = 100;
    private static final int WARM_UP = 50;
    private static final int ROUNDS = 100;

    @Override
    public void run(Path serverJar, Report report) throws Exception {
        try (LocalServer server = Launcher.serve(serverJar)) {
            Odps odps = server.target("partitions").odps();
            double few = Timing.millis(round -> fill(odps, "few", FEW), 0);
            report.add(
                    "Create 60,000 partitions in one overwrite (floor: 100, on a cold server)",
                    Timing.millis(round -> fill(odps, "many", MANY), 0),
                    few);

            compare(report, "Read", table -> round -> Jobs.query(odps, select(table, "= " + value(round))));
            compare(
                    report,
                    "Read by a range",
                    table -> round ->
                            Jobs.query(odps, select(table, "BETWEEN " + value(round) + " AND " + value(round))));
            compare(
                    report,
                    "Read by `max_pt`",
                    table -> round -> Jobs.query(odps, select(table, "= max_pt('" + table + "')")));
            compare(report, "Estimate", table -> round -> Jobs.estimate(odps, select(table, "= " + value(round))));
            compare(report, "Overwrite", table -> round -> overwrite(odps, table, round));
            compare(report, "Describe the table and overwrite", table -> round -> {
                odps.tables().get(table).reload();
                overwrite(odps, table, round);
            });
            compare(
                    report,
                    "Update",
                    table ->
                            round -> Jobs.run(odps, "UPDATE " + table + " SET n = 2 WHERE pt = " + value(round) + ";"));
            compare(report, "Drop and add", table -> round -> {
                Jobs.run(odps, "ALTER TABLE " + table + " DROP PARTITION (pt = '0');");
                Jobs.run(odps, "ALTER TABLE " + table + " ADD PARTITION (pt = '0');");
            });
        }
    }

    private static void overwrite(Odps odps, String table, int round) throws OdpsException {
        Jobs.run(odps, "INSERT OVERWRITE TABLE " + table + " PARTITION (pt = " + value(round) + ") SELECT 1;");
    }

    private static String value(int round) {
        return "'" + round % FEW + "'";
    }

    private static void compare(Report report, String verb, Function<String, Timing.Work> onTable) throws Exception {
        Timing.compare(
                report,
                verb + " one partition of 60,000 (floor: of 100)",
                WARM_UP,
                ROUNDS,
                onTable.apply("many"),
                onTable.apply("few"));
    }

    private static String select(String table, String test) {
        return "SELECT sum(n) FROM " + table + " WHERE pt " + test + ";";
    }

    private static void fill(Odps odps, String table, int partitions) throws OdpsException {
        Jobs.run(
                odps,
                "CREATE TABLE " + table
                        + " (n BIGINT) PARTITIONED BY (pt STRING) TBLPROPERTIES ('transactional' = 'true');");
        Jobs.run(
                odps,
                "INSERT OVERWRITE TABLE " + table
                        + " PARTITION (pt) SELECT n, n FROM (SELECT posexplode(array_repeat(0, " + partitions
                        + ")) AS (n, zero)) t;");
    }
}

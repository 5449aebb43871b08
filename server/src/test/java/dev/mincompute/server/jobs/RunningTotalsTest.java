package dev.mincompute.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.warehouse.RunningTotals;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.Totals;
import dev.mincompute.sql.settings.Limits;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RunningTotalsTest {
    private static final int PARTITIONS = 700;

    @Test
    void agreeWithAFullCountAfterEachChange() {
        Random random = new Random(20_270_102);
        RunningTotals totals = new RunningTotals();
        try (ScriptSession session = new ScriptSession(null, Limits.SERVICE)) {
            session.run(
                    "CREATE TABLE visits (n BIGINT, s STRING) PARTITIONED BY (pt STRING) TBLPROPERTIES ('transactional'='true');");
            session.run(
                    "INSERT OVERWRITE TABLE visits PARTITION (pt) SELECT n, repeat('x', n), n FROM (SELECT posexplode(array_repeat(0, "
                            + PARTITIONS + ")) AS (n, zero)) t;");
            for (int round = 0; round < 60; round++) {
                // The first and the last key too.
                String value = List.of("'0'", "'99'", "'z'", "'" + random.nextInt(PARTITIONS) + "'")
                        .get(random.nextInt(4));
                String partition = " PARTITION (pt = " + value + ")";
                session.run(
                        switch (random.nextInt(6)) {
                            case 0 -> "INSERT INTO visits" + partition + " (n, s) VALUES (1, 'one more');";
                            case 1 -> "ALTER TABLE visits DROP IF EXISTS" + partition + ";";
                            case 2 -> "ALTER TABLE visits ADD IF NOT EXISTS" + partition + ";";
                            case 3 -> "DELETE FROM visits WHERE n = 1 AND pt = " + value + ";";
                            case 4 -> "ALTER TABLE visits ADD COLUMNS (added_" + round + " STRING);";
                            default -> "UPDATE visits SET s = 'a longer text than before' WHERE pt = " + value + ";";
                        });
                Table table =
                        session.project.state().tables().values().iterator().next();
                assertThat(totals.of(table))
                        .isEqualTo(new Totals(
                                table.segments(table.partitionKeys()).size(),
                                table.rowCount(List.copyOf(table.partitionKeys())),
                                table.size(table.partitionKeys())));
            }
        }
    }
}

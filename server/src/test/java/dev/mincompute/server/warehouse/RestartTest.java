package dev.mincompute.server.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.jobs.Outcome;
import dev.mincompute.server.jobs.TaskRequest;
import dev.mincompute.sql.settings.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestartTest {
    @TempDir
    Path data;

    @Test
    void lifecycleReclaimsWhatExpiredWhileTheServerWasDown(@TempDir Path init) throws IOException {
        Files.writeString(init.resolve("tables.sql"), """
                CREATE TABLE whole LIFECYCLE 3 AS SELECT 1 n;
                CREATE TABLE days (n BIGINT) PARTITIONED BY (pt STRING) LIFECYCLE 3;
                INSERT INTO days PARTITION (pt) VALUES (1, 'old'), (2, 'touched'), (3, 'exempt');
                ALTER TABLE days PARTITION (pt='exempt') DISABLE LIFECYCLE;
                """);
        try (Emulator first = new Emulator(after(0), init)) {
            assertThat(run(first, "SELECT n FROM whole;").result().csv()).endsWith("1\r\n");
        }
        try (Emulator second = new Emulator(after(2), init)) {
            run(second, "ALTER TABLE days TOUCH PARTITION (pt='touched');");
        }
        try (Emulator third = new Emulator(after(4), init)) {
            assertThat(third.warehouse().open("shop").orElseThrow().events())
                    .extracting(Project.Event::subject)
                    .containsExactlyInAnyOrder("shop.whole", "shop.days/pt=old");
            assertThat(run(third, "SELECT sum(n) FROM days WHERE pt > '';")
                            .result()
                            .csv())
                    .endsWith("5\r\n");
        }
    }

    @Test
    void aServerThatStopsWhileItSeedsLeavesNoProject() {
        Warehouse stopped = new Warehouse(after(0));
        stopped.start(project -> {
            project.update(edit -> edit.setProperties(Map.of("first.file", "done")));
            stopped.close();
            throw new IllegalStateException("stopped");
        });
        assertThatThrownBy(() -> stopped.open("shop")).hasMessage("stopped");

        try (Emulator restarted = new Emulator(after(0))) {
            assertThat(restarted.warehouse().projects()).isEmpty();
        }
    }

    @Test
    void aFaultyPropertyDoesNotKeepTheServerFromStarting() {
        try (Emulator first = new Emulator(after(0))) {
            run(first, "CREATE TABLE t (n BIGINT);");
            run(first, "SETPROJECT odps.acid.data.default.retain.hours=soon;");
        }
        try (Emulator restarted = new Emulator(after(0))) {
            assertThat(run(restarted, "SHOW TABLES;").text()).endsWith(":t\n");
        }
    }

    @Test
    void commitsAroundACompactionOfTheCatalogAreReplayedFromTheLog(@TempDir Path crashed) throws IOException {
        try (Emulator first = new Emulator(after(0))) {
            run(first, "CREATE TABLE t (n BIGINT) PARTITIONED BY (pt STRING);");
            CompletableFuture<Void> writes = CompletableFuture.runAsync(() -> {
                for (int n = 1; n <= 40; n++) {
                    run(first, "INSERT OVERWRITE TABLE t PARTITION (pt='" + n % 30 + "') VALUES (" + n + ");");
                }
            });
            do {
                ((CatalogTables) first.warehouse().journal()).compact();
            } while (!writes.isDone());
            writes.join();
            run(first, "ALTER TABLE t DROP PARTITION (pt='10');");
            for (String file : List.of("format", "mincompute.duckdb", "mincompute.duckdb.wal")) {
                Files.copy(data.resolve(file), crashed.resolve(file));
            }
        }
        data = crashed;
        try (Emulator restarted = new Emulator(after(0))) {
            assertThat(run(restarted, "SELECT count(*), min(n), max(n) FROM t WHERE pt > '';")
                            .result()
                            .csv())
                    .endsWith("\n29,11,39\r\n");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatWasRemovedStaysRemovedAndWhatCameBackStays(boolean compacted) {
        try (Emulator first = new Emulator(after(0))) {
            run(first, "CREATE TABLE before_reset (n BIGINT);");
            first.reset(first.warehouse().open("shop").orElseThrow());
            run(first, "CREATE TABLE t (n BIGINT) PARTITIONED BY (pt STRING);");
            run(first, "INSERT INTO t PARTITION (pt) VALUES (1, 'a'), (20, 'b'), (300, 'c');");
            run(first, "ALTER TABLE t DROP PARTITION (pt='a'), PARTITION (pt='b');");
            run(first, "INSERT INTO t PARTITION (pt='b') VALUES (4000);");
            run(first, "CREATE TABLE gone AS SELECT 1 n;");
            run(first, "DROP TABLE gone;");
            run(first, "DROP TABLE t;");
            run(first, "RESTORE TABLE t;");
            if (compacted) {
                ((CatalogTables) first.warehouse().journal()).compact();
            }
        }
        try (Emulator restarted = new Emulator(after(0))) {
            assertThat(run(restarted, "SHOW TABLES;").text().strip())
                    .endsWith(":t")
                    .hasLineCount(1);
            assertThat(run(restarted, "SELECT sum(n) FROM t WHERE pt > '';")
                            .result()
                            .csv())
                    .endsWith("\n4300\r\n");
        }
    }

    private Warehouse.Options after(int days) {
        return new Warehouse.Options(
                data, Set.of(), Map.of(), Limits.SERVICE, Clock.offset(Clock.systemUTC(), Duration.ofDays(days)));
    }

    private static Outcome run(Emulator emulator, String sql) {
        Outcome outcome = emulator.run(emulator.warehouse().open("shop").orElseThrow(), TaskRequest.sql(sql, Map.of()));
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Outcome.Status.SUCCESS);
        return outcome;
    }
}

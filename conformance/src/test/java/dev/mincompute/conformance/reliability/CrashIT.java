package dev.mincompute.conformance.reliability;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.task.SQLTask;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.scenario.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server at a random moment of mixed load, round after round on one folder. */
class CrashIT {
    private static final int ROUNDS = Servers.FULL ? 200 : 2;
    private static final int MOST_MILLIS_OF_LOAD = 800;

    private static final String ENDLESS = "SELECT sum(a * b % c) FROM (SELECT explode(sequence(1L, 9000L)) AS a) x"
            + " LATERAL VIEW explode(sequence(1, 9000)) y AS b LATERAL VIEW explode(sequence(1, 9000)) z AS c;";

    private final Random random = new Random(Servers.SEED);
    private final List<Model> models = Stream.of(Model.all("a", Servers.SEED), Model.all("b", Servers.SEED + 10))
            .flatMap(List::stream)
            .toList();

    @Test
    void everyAcknowledgedWriteLastsAndNoneIsPartlyThere(@TempDir Path data) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            try (LocalServer server = Servers.start("--data", data)) {
                if (round == 0) {
                    for (Model model : models) {
                        model.create(Servers.project(server, "shop"));
                    }
                }
                checkLoadAndKill(server);
            }
            if (Servers.FULL) {
                System.out.printf(
                        "Round %d: %d acknowledged writes so far%n",
                        round + 1,
                        models.stream().mapToInt(Model::acknowledgedWrites).sum());
            }
        }
        try (LocalServer server = Servers.start("--data", data)) {
            Workspace shop = Servers.project(server, "shop");
            for (Model model : models) {
                model.shedReplacedRows(shop);
                model.check(shop);
            }
            // Past the time for which a Delta table keeps its versions.
            shop.control().advanceClock(Duration.ofDays(8));
            shop.sql("PURGE ALL");
        }
        try (LocalServer server = Servers.start("--data", data)) {
            killAmidScript(server, data.resolve("mincompute.duckdb.wal"), Servers.project(server, "shop"));
        }
        try (LocalServer server = Servers.start("--data", data)) {
            for (Model model : models) {
                model.check(Servers.project(server, "shop"));
            }
        }
        assertThat(storedMarkedRows(data))
                .as("stored rows, once the staged and the retired ones are cleared")
                .isEqualTo(models.stream()
                        .filter(model -> !(model instanceof CatalogModel))
                        .mapToLong(model -> model.state().size())
                        .sum());
    }

    private void checkLoadAndKill(LocalServer server) throws Exception {
        AtomicBoolean killed = new AtomicBoolean();
        CountDownLatch writing = new CountDownLatch(models.size());
        try (Clients clients = new Clients()) {
            for (Model model : models) {
                Workspace shop = Servers.project(server, "shop");
                clients.start(() -> {
                    try {
                        model.check(shop);
                        model.step(shop);
                    } finally {
                        writing.countDown();
                    }
                    writeUntilKilled(model, shop, killed);
                });
            }
            writing.await();
            Workspace shop = Servers.project(server, "shop");
            shop.sql("CREATE TABLE IF NOT EXISTS never_committed (mark STRING)");
            Writes.stage(shop, "never_committed", "", false, List.<Object[]>of(new Object[] {Model.MARK}));
            Thread.sleep(random.nextInt(MOST_MILLIS_OF_LOAD));
            killed.set(true);
            server.kill();
            clients.await();
        }
    }

    /** A script commits at its end, so its row is on disk, but only staged, while its query runs. */
    private static void killAmidScript(LocalServer server, Path log, Workspace shop) throws Exception {
        List<String> targets = List.of("a_plain PARTITION (pt = 'p0')", "a_transactional", "a_delta");
        for (int i = 0; i < targets.size(); i++) {
            String script = "INSERT INTO %s VALUES (1, 1, '%s_%d');".formatted(targets.get(i), Model.MARK, i) + ENDLESS;
            SQLTask.run(shop.odps(), shop.project(), script, Map.of("odps.sql.submit.mode", "script"), Map.of());
            for (int tries = 0; !isLogged(log, Model.MARK + "_" + i); tries++) {
                assertThat(tries)
                        .as("tries to find the row staged for %s", targets.get(i))
                        .isLessThan(3000);
                Thread.sleep(20);
            }
        }
        server.kill();
    }

    private static boolean isLogged(Path log, String text) throws IOException {
        return Files.exists(log) && Files.readString(log, ISO_8859_1).contains(text);
    }

    private static void writeUntilKilled(Model model, Workspace shop, AtomicBoolean killed) throws Exception {
        try {
            while (!killed.get()) {
                model.interruptibleStep(shop);
            }
        } catch (Exception e) {
            if (!killed.get()) {
                throw e;
            }
        }
    }

    private static long storedMarkedRows(Path data) throws SQLException {
        try (Connection file = DriverManager.getConnection("jdbc:duckdb:" + data.resolve("mincompute.duckdb"));
                Statement listing = file.createStatement();
                Statement counting = file.createStatement();
                ResultSet tables = listing.executeQuery("SELECT table_name FROM duckdb_tables()")) {
            long rows = 0;
            while (tables.next()) {
                try (ResultSet count = counting.executeQuery("SELECT count(*) FROM " + tables.getString(1)
                        + " t WHERE contains(CAST(t AS VARCHAR), '" + Model.MARK + "')")) {
                    count.next();
                    rows += count.getLong(1);
                }
            }
            return rows;
        }
    }
}

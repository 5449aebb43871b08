package dev.mincompute.conformance.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.Instance;
import com.aliyun.odps.task.SQLTask;
import com.google.common.base.Stopwatch;
import dev.mincompute.conformance.client.LocalServer;
import dev.mincompute.conformance.scenario.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A job that DuckDB does not let go of: one step of its join compares thousands of rows with millions of equal keys. */
@EnabledIfSystemProperty(named = "reliability.full", matches = "true")
class StubbornJobIT {
    private static final int ENDED_BY_SIGTERM = 143;
    private static final String SKEWED_WRITE = "INSERT OVERWRITE TABLE sink SELECT count(b.v) FROM skewed a"
            + " LEFT JOIN skewed b ON a.k = b.k AND a.v > b.v + 50000000;";

    @Test
    void neitherAStopNorTheShutdownWaitsForIt(@TempDir Path data) throws Exception {
        try (LocalServer server = Servers.start("--data", data)) {
            Workspace shop = Servers.project(server, "shop");
            shop.createTable(
                    "skewed",
                    "AS SELECT a % 2 k, a % 2 * 100000000 + a + b v"
                            + " FROM (SELECT explode(sequence(1L, 10000L)) AS a) t"
                            + " LATERAL VIEW explode(sequence(1L, 1000L)) e AS b");
            shop.createTable("sink", "(n BIGINT)");
            Instance stopped = busy(server, shop);

            stopped.stop();

            assertThat(stopped.getTaskStatus().values())
                    .extracting(Instance.TaskStatus::getStatus)
                    .containsExactly(Instance.TaskStatus.Status.CANCELLED);
            shop.sql("INSERT INTO sink VALUES (7)");
            busy(server, shop);
            Stopwatch shutdown = Stopwatch.createStarted();
            assertThat(server.terminate()).isEqualTo(ENDED_BY_SIGTERM);
            assertThat(shutdown.elapsed()).isLessThan(Duration.ofSeconds(16));
        }
        try (LocalServer server = Servers.start("--data", data)) {
            assertThat(Servers.lines(Servers.project(server, "shop"), "SELECT n FROM sink"))
                    .containsExactly("7");
        }
    }

    private static Instance busy(LocalServer server, Workspace shop) throws Exception {
        Duration wellIntoTheJoin = server.cpuTime().plusSeconds(6);
        Instance job = SQLTask.run(shop.odps(), SKEWED_WRITE);
        for (int tries = 0; server.cpuTime().compareTo(wellIntoTheJoin) < 0; tries++) {
            assertThat(tries).as("tries to find the server busy").isLessThan(600);
            Thread.sleep(100);
        }
        return job;
    }
}

package dev.mincompute.server.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.jobs.Instance;
import dev.mincompute.server.jobs.Job;
import dev.mincompute.server.jobs.Outcome;
import dev.mincompute.server.jobs.TaskRequest;
import dev.mincompute.server.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A stop decides a job's outcome at once, whatever DuckDB is doing. */
class StopTest {
    private final Emulator emulator = new Emulator(Warehouse.Options.inMemory());
    private final TestProject shop = new TestProject(emulator, "shop");

    @AfterEach
    void close() {
        emulator.close();
    }

    @Test
    void aJobInASkewedJoinIsCancelledWhenTheStopReturnsAndHoldsUpNoWrite() throws IOException {
        shop.sql(
                "CREATE TABLE skewed AS SELECT a % 2 k, a % 2 * 1000000 + a * 100 + b v"
                        + " FROM (SELECT explode(sequence(1L, 1000L)) AS a) t LATERAL VIEW explode(sequence(1L, 100L)) e AS b",
                "CREATE TABLE sink (n BIGINT)");
        Job job = submit("INSERT OVERWRITE TABLE sink SELECT count(b.v) FROM skewed a"
                + " LEFT JOIN skewed b ON a.k = b.k AND a.v > b.v + 500000;");
        shop.sql("INSERT INTO sink VALUES (1)");

        emulator.instances().stop(shop.project(), job);

        assertThat(job.last().end().map(end -> end.outcome().status())).contains(Outcome.Status.CANCELLED);
        assertThat(shop.sql("INSERT INTO sink VALUES (2)", "DROP TABLE skewed", "SELECT n FROM sink"))
                .containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aWriteThatRacesWithAStopIsThereExactlyIfItSucceeded() throws IOException {
        shop.sql("CREATE TABLE sink (n BIGINT)");
        Random random = new Random(9);
        List<String> succeeded = new ArrayList<>();
        // The stop homes in on the moment of the commit, whatever the speed of the machine.
        long nanos = 1_000_000;
        for (int n = 0; n < 150; n++) {
            Job job = submit("INSERT INTO sink VALUES (" + n + ");");
            LockSupport.parkNanos(nanos + random.nextLong(nanos));
            emulator.instances().stop(shop.project(), job);
            if (job.last().outcome().status() == Outcome.Status.SUCCESS) {
                succeeded.add(Integer.toString(n));
                nanos -= nanos / 8;
            } else {
                assertThat(job.last().outcome().status()).isEqualTo(Outcome.Status.CANCELLED);
                nanos += nanos / 8;
            }
        }

        assertThat(shop.sql("SELECT n FROM sink")).isNotEmpty().containsExactlyInAnyOrderElementsOf(succeeded);
    }

    private Job submit(String sql) {
        Instance task = emulator.instances().submit(shop.project(), TaskRequest.sql(sql, Map.of()), "");
        return emulator.instances().job(shop.project(), task.id());
    }
}

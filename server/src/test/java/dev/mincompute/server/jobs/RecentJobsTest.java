package dev.mincompute.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.mincompute.server.fault.Fault;
import dev.mincompute.server.fault.FaultRule;
import dev.mincompute.server.fault.Faults;
import dev.mincompute.server.quota.Operation;
import dev.mincompute.server.quota.Quotas;
import dev.mincompute.server.transfer.Download;
import dev.mincompute.server.transfer.Downloads;
import dev.mincompute.server.transfer.Transfers;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the server keeps of past jobs, under bounds far below the real ones. */
class RecentJobsTest {
    private static final String LARGE = "SELECT explode(sequence(1, 5000));";

    private final Warehouse warehouse = new Warehouse(Warehouse.Options.inMemory()).start(project -> {});
    private final Faults faults = new Faults();
    private final Instances instances =
            new Instances(warehouse, new Quotas(Limits.SERVICE), faults, new RecentJobs.Bounds(4, 6, 100_000, 1));
    private final Project shop = warehouse.open("shop").orElseThrow();

    @AfterEach
    void stop() {
        instances.close();
        warehouse.close();
    }

    @Test
    void theJobThatWentLongestUnaskedIsForgottenFirst() {
        List<Instance> jobs =
                Stream.generate(() -> run(shop, "SELECT 1;")).limit(4).toList();
        instances.job(shop, jobs.get(0).id());

        Instance last = run(shop, "SELECT 2;");

        assertThat(instances.list(shop)).containsExactly(jobs.get(0), jobs.get(2), jobs.get(3), last);
        assertThatThrownBy(() -> instances.job(shop, jobs.get(1).id())).hasMessageContaining("ODPS-0424111");
    }

    @Test
    void aSlowJobOutlastsTheQuickOnesThatPassedIt() {
        Instance slow = instances.submit(
                shop,
                task(
                        "SELECT sum(a * b % c) FROM (" + LARGE.replace(";", " AS a") + ") x"
                                + " LATERAL VIEW explode(sequence(1, 9000)) y AS b LATERAL VIEW explode(sequence(1, 9000)) z AS c;"),
                "");
        Stream.generate(() -> run(shop, "SELECT 1;")).limit(8).forEach(quick -> {});
        instances.stop(shop, instances.job(shop, slow.id()));
        assertThat(slow.outcome().status()).isEqualTo(Outcome.Status.CANCELLED);

        run(shop, "SELECT 2;");

        assertThat(instances.list(shop)).hasSize(4).contains(slow);
    }

    @Test
    void aResultWeighsTheBytesOfItsValues() {
        String longValues = "SELECT array(repeat('x', 30000 + n)) FROM (SELECT explode(array(1, 2)) AS n) t;";
        run(shop, longValues);
        Instance last = run(shop, longValues);

        assertThat(instances.list(shop)).containsExactly(last);
    }

    @Test
    void projectsThatAreNeverDroppedShareABound() {
        List<Project> projects = IntStream.range(0, 9)
                .mapToObj(i -> warehouse.open("p" + i).orElseThrow())
                .toList();
        projects.forEach(project -> run(project, "SELECT 1;"));

        assertThat(projects).map(project -> instances.list(project).size()).containsExactly(0, 0, 0, 1, 1, 1, 1, 1, 1);
    }

    @Test
    void largeResultsGoSoonerButNeverTheLatest() {
        Instance small = run(shop, "SELECT 1;");
        run(shop, LARGE);
        Instance second = run(shop, LARGE);
        Instance third = run(shop, LARGE);
        assertThat(instances.list(shop)).containsExactly(small, second, third);

        Instance huge = run(shop, "SELECT n, n, n FROM (SELECT explode(sequence(1, 5000)) AS n) v;");
        assertThat(instances.list(shop)).containsExactly(small, huge);
    }

    @Test
    void aDownloadThatIsNeverClosedDoesNotKeepAResult() throws IOException {
        Downloads downloads = new Transfers(warehouse, instances).downloads();
        Instance wanted = run(shop, "SELECT explode(array(7L));");
        String reading = downloads.start(shop, wanted.id(), false, () -> {}).id();
        List<Object> received = new ArrayList<>();

        for (int i = 0; i < 10; i++) {
            downloads.start(shop, run(shop, "SELECT explode(array(1));").id(), false, () -> {});
            Download download = downloads.ofResult(shop, wanted.id(), reading);
            download.read(0, 1, download.columns(), row -> received.add(row[0]));
        }

        assertThat(received).hasSize(10).containsOnly(7L);
        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            try (View view = warehouse.view()) {
                String results = "SELECT table_name FROM duckdb_tables() WHERE database_name = 'scratch'";
                while (view.session().rows(results, List.of(DataType.STRING)).size() != 4) {
                    Thread.sleep(50);
                }
            }
        });
    }

    @Test
    void theDownloadOfAResultEndsWithItsJob() {
        Downloads downloads = new Transfers(warehouse, instances).downloads();
        String job = run(shop, "SELECT 7L;").id();
        WeakReference<Download> download = new WeakReference<>(downloads.start(shop, job, false, () -> {}));
        String id = download.get().id();

        Stream.generate(() -> run(shop, "SELECT 1;")).limit(4).forEach(quick -> {});

        assertTimeoutPreemptively(Duration.ofMinutes(1), () -> {
            while (!download.refersTo(null)) {
                Thread.sleep(500);
                System.gc();
            }
        });
        assertThatThrownBy(() -> downloads.ofResult(shop, job, id)).hasMessageContaining("ODPS-0424111");
    }

    @Test
    void aSessionThatItsClientLeftIsForgotten() {
        Instance session = instances.submit(shop, new TaskRequest(TaskRequest.SESSION, "session", "", Map.of()), "");
        Stream.generate(() -> run(shop, "SELECT 1;")).limit(4).forEach(quick -> {});

        assertThat(instances.list(shop)).doesNotContain(session);
    }

    @Test
    void aJobNeverCommitsIntoTheProjectThatReplacedItsOwn() {
        faults.add(shop, new FaultRule(Operation.SQL_RUN, "", 0, 1, new Fault.Delay(Duration.ofMillis(300))));
        Instance overtaken = instances.submit(shop, task("CREATE TABLE late (n BIGINT);"), "");

        warehouse.drop(shop);
        Project fresh = warehouse.open("shop").orElseThrow();

        overtaken.outcome();
        assertThat(fresh.state().tables()).isEmpty();
        assertThatThrownBy(() -> run(shop, "SELECT 1;")).hasMessageContaining("ODPS-0420111");
    }

    private Instance run(Project project, String sql) {
        Instance instance = instances.submit(project, task(sql), "");
        assertThat(instance.outcome().status()).as(instance.outcome().text()).isEqualTo(Outcome.Status.SUCCESS);
        return instance;
    }

    private static TaskRequest task(String sql) {
        return TaskRequest.sql(sql, Map.of());
    }
}

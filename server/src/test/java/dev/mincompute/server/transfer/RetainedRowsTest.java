package dev.mincompute.server.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.jobs.Outcome;
import dev.mincompute.server.jobs.TaskRequest;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.TableName;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RetainedRowsTest {
    private final Emulator emulator = new Emulator(Warehouse.Options.inMemory());
    private final Project project = emulator.warehouse().open("p").orElseThrow();
    private final Downloads downloads = emulator.transfers().downloads();

    @AfterEach
    void stop() {
        emulator.close();
    }

    @Test
    void ofDownloadsOfReplacedRowsTheLeastRecentlyUsedEnd() {
        sql("CREATE TABLE live AS SELECT repeat('x', 9000) s;");
        sql("CREATE TABLE replaced (s STRING);");
        Download ofLive = downloads.start(table("live"));
        List<Download> versions = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            sql("INSERT OVERWRITE TABLE replaced SELECT repeat('x', 1000);");
            versions.add(downloads.start(table("replaced")));
        }
        sql("TRUNCATE TABLE replaced;");
        sql("PURGE ALL;");
        downloads.ofTable(table("replaced"), versions.get(0).id());
        // The table's hold on its rows ends with the next sweep.
        for (int tries = 0; versions.get(3).retainedBytes() == 0 && tries < 3000; tries++) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
        }
        assertThat(versions).extracting(Download::retainedBytes).containsOnly(1000L);

        downloads.sessions().forEach(sessions -> sessions.shed(2500, 1));

        assertThat(versions).extracting(Download::hasLostRows).containsExactly(false, true, true, false);
        assertThat(downloads.ofTable(table("live"), ofLive.id()).hasLostRows()).isFalse();
        assertThatThrownBy(() ->
                        downloads.ofTable(table("replaced"), versions.get(1).id()))
                .isInstanceOf(ApiException.class);
    }

    private Target table(String name) {
        return new Target(project, new TableName("p", TableName.DEFAULT_SCHEMA, name), "");
    }

    private void sql(String statement) {
        Outcome outcome = emulator.run(project, TaskRequest.sql(statement, Map.of()));
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Outcome.Status.SUCCESS);
    }
}

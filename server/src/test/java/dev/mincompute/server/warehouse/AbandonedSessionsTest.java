package dev.mincompute.server.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.jobs.Outcome;
import dev.mincompute.server.jobs.TaskRequest;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.storageapi.WriteSession;
import dev.mincompute.server.transfer.Download;
import dev.mincompute.server.transfer.PartitionRules;
import dev.mincompute.server.transfer.Target;
import dev.mincompute.server.transfer.Upload;
import dev.mincompute.server.transfer.Uploads;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients close few of their sessions, so only expiry gives the space back. */
class AbandonedSessionsTest {
    @Test
    void expiryFreesWhatWasStagedAndWhatWasPinned() throws IOException {
        try (Emulator emulator = new Emulator(
                new Warehouse.Options(null, Set.of(), Map.of(), new Limits(Map.of()), Clock.systemUTC()))) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE plain AS SELECT 1L AS n");
            sql(
                    emulator,
                    project,
                    "CREATE TABLE keyed (n BIGINT NOT NULL PRIMARY KEY) TBLPROPERTIES ('transactional' = 'true')");
            Target plain = new Target(project, new TableName("p", TableName.DEFAULT_SCHEMA, "plain"), "");
            Target keyed = new Target(project, new TableName("p", TableName.DEFAULT_SCHEMA, "keyed"), "");
            Uploads uploads = emulator.transfers().uploads();

            emulator.transfers().downloads().start(plain);
            uploads.startBatch(plain, false, false).writeBlock(0, 0, row(2L));
            // Fewer would wait in memory, and not in a table.
            Object[] change = {3L, null, null, (long) 'U', null, null};
            uploads.startUpsert(keyed, 1, 0)
                    .writeBucket(
                            0, RowSource.of(Collections.nCopies(250_000, change).iterator()));
            emulator.storageSessions()
                    .startWrite(plain, false, PartitionRules.STRICT, false)
                    .writeBlock(new WriteSession.Part("0", 0), row(4L));
            sql(emulator, project, "TRUNCATE TABLE plain");
            sql(emulator, project, "PURGE TABLE plain");
            assertThat(storedRows(emulator.warehouse())).isEqualTo(250_003);

            emulator.setClock(project, project.now().plus(Duration.ofHours(24)));
            emulator.transfers().expire();
            emulator.storageSessions().expire();
            assertThat(storedRows(emulator.warehouse())).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReaderThatStallsKeepsOnlyItsOwnRowsAndOutlastsAReopening(boolean readsAhead, @TempDir Path data)
            throws IOException {
        try (Emulator emulator =
                new Emulator(new Warehouse.Options(data, Set.of(), Map.of(), Limits.SERVICE, Clock.systemUTC()))) {
            Warehouse warehouse = emulator.warehouse();
            Project project = warehouse.open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE read AS SELECT explode(array(1L, 2L)) AS n");
            // Each is a window.
            sql(emulator, project, "INSERT INTO read VALUES (3L)");
            sql(emulator, project, "INSERT INTO read VALUES (4L)");
            sql(emulator, project, "CREATE TABLE other AS SELECT 3L AS n");
            Download download = emulator.transfers()
                    .downloads()
                    .start(new Target(project, new TableName("p", TableName.DEFAULT_SCHEMA, "read"), ""));
            List<Object> received = new ArrayList<>();

            assertThatThrownBy(() -> download.read(0, 4, download.columns(), new Receiver(readsAhead, row -> {
                        throw new IOException("gone");
                    })))
                    .hasMessage("gone");
            download.read(0, 4, download.columns(), new Receiver(readsAhead, row -> {
                if (received.isEmpty()) {
                    sql(emulator, project, "DROP TABLE other PURGE");
                    sql(emulator, project, "DROP TABLE read PURGE");
                    download.close();
                    recoverFromAFullDisk(warehouse);
                    assertThat(storedRows(warehouse)).isEqualTo(4);
                }
                received.add(row[0]);
            }));

            assertThat(received).containsExactly(1L, 2L, 3L, 4L);
            assertThat(storedRows(warehouse)).isZero();
        }
    }

    @Test
    void ofTooManySessionsTheLeastRecentlyUsedEnds() throws IOException {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory())) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE plain (n BIGINT)");
            Target plain = new Target(project, new TableName("p", TableName.DEFAULT_SCHEMA, "plain"), "");
            Uploads uploads = emulator.transfers().uploads();
            Upload used = uploads.startBatch(plain, false, false);
            Upload abandoned = uploads.startBatch(plain, false, false);
            used.writeBlock(0, 0, row(1L));
            abandoned.writeBlock(0, 0, row(2L));
            uploads.batch(plain, used.id());

            for (int i = 0; i < 4999; i++) {
                uploads.startBatch(plain, false, false);
            }

            assertThatThrownBy(() -> uploads.batch(plain, abandoned.id())).isInstanceOf(ApiException.class);
            uploads.batch(plain, used.id()).commit();
            assertThat(storedRows(emulator.warehouse())).isEqualTo(1);
        }
    }

    @Test
    void backupsHoldRowsUntilTheyExpireOrAProjectGoes() {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory())) {
            Warehouse warehouse = emulator.warehouse();
            Project project = warehouse.open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE t AS SELECT 1L AS n");
            sql(emulator, project, "INSERT OVERWRITE TABLE t VALUES (2), (3)");
            emulator.setClock(project, project.now().plus(Duration.ofHours(23)));
            sql(emulator, project, "DROP TABLE t");
            assertThat(storedRows(warehouse)).isEqualTo(3);

            emulator.setClock(project, project.now().plus(Duration.ofHours(2)));
            assertThat(storedRows(warehouse)).isEqualTo(2);

            project.keepSnapshot("kept");
            sql(emulator, project, "PURGE ALL");
            assertThat(storedRows(warehouse)).isEqualTo(2);
            warehouse.drop(project);
            assertThat(storedRows(warehouse)).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"IO Error: Could not write file", "Out of Memory Error: could not allocate"})
    void onceRoomRunsOutDroppedTablesGiveTheirsBack(String failure, @TempDir Path data) {
        try (Emulator emulator =
                new Emulator(new Warehouse.Options(data, Set.of(), Map.of(), Limits.SERVICE, Clock.systemUTC()))) {
            Warehouse warehouse = emulator.warehouse();
            Project project = warehouse.open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE early AS SELECT 1L AS n");
            sql(emulator, project, "CREATE TABLE late AS SELECT 2L AS n");
            sql(emulator, project, "DROP TABLE early");
            assertThat(storedRows(warehouse)).isEqualTo(2);

            try (View view = warehouse.view()) {
                view.session().database().checkpoints().noteFailure(new SQLException(failure));
            }
            warehouse.makeRoom();
            assertThat(storedRows(warehouse)).isEqualTo(1);
            sql(emulator, project, "DROP TABLE late");
            assertThat(storedRows(warehouse)).isZero();
        }
    }

    private record Receiver(boolean passesVectorsOn, RowSink rows) implements RowSink {
        @Override
        public void accept(Object[] row) throws IOException {
            rows.accept(row);
        }
    }

    private static void recoverFromAFullDisk(Warehouse warehouse) {
        try (View view = warehouse.view()) {
            Checkpoints checkpoints = view.session().database().checkpoints();
            checkpoints.noteFailure(new SQLException("IO Error: Could not write file"));
            checkpoints.runIfDue();
        }
    }

    private static RowSource row(Object... cells) {
        return new ArrayDeque<>(Collections.singleton(cells))::poll;
    }

    static void sql(Emulator emulator, Project project, String statement) {
        Outcome outcome = emulator.run(project, TaskRequest.sql(statement + ";", Map.of()));
        assertThat(outcome.status()).as(outcome.text()).isEqualTo(Outcome.Status.SUCCESS);
    }

    static long storedRows(Warehouse warehouse) {
        warehouse.storage().sweep();
        try (View view = warehouse.view()) {
            String stores =
                    "SELECT database_name || '.' || table_name FROM duckdb_tables() WHERE starts_with(table_name, 'store_')";
            return view.session().rows(stores, List.of(DataType.STRING)).stream()
                    .flatMap(store ->
                            view.session().rows("SELECT 1::BIGINT FROM " + store[0], List.of(DataType.BIGINT)).stream())
                    .count();
        }
    }
}

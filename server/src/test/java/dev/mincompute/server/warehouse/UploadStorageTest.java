package dev.mincompute.server.warehouse;

import static dev.mincompute.server.warehouse.AbandonedSessionsTest.sql;
import static dev.mincompute.server.warehouse.AbandonedSessionsTest.storedRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.transfer.Target;
import dev.mincompute.server.transfer.Upload;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadStorageTest {
    private static final TableName UPLOADED = new TableName("p", TableName.DEFAULT_SCHEMA, "uploaded");

    @Test
    void uploadedRowsWeighWhatTheSameRowsOfAQueryDo() throws IOException {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory())) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(
                    emulator,
                    project,
                    "CREATE TABLE uploaded (n BIGINT, s STRING, a ARRAY<ARRAY<STRING>>,"
                            + " m MAP<STRING,BIGINT>, r STRUCT<t:DATETIME,s:STRING>)");
            upload(
                    emulator,
                    project,
                    List.of(
                            new Object[] {
                                1L,
                                "梨",
                                Arrays.asList(Arrays.asList("ab", null), null, List.of("c")),
                                Map.of("key", 2L),
                                Arrays.asList(Instant.EPOCH, "four")
                            },
                            new Object[5],
                            new Object[] {
                                null, "", List.of(), Collections.singletonMap("k", null), Arrays.asList(null, "x")
                            }));
            sql(emulator, project, "INSERT INTO uploaded SELECT * FROM uploaded");

            List<Segment> segments = segments(project);
            assertThat(segments.get(0).columnBytes().values()).containsExactlyInAnyOrder(8L, 3L, 3L, 12L, 13L);
            assertThat(segments.get(0).columnBytes()).isEqualTo(segments.get(1).columnBytes());
        }
    }

    @Test
    void aLargeTableIsOverwrittenInANewStoreThatOutlastsARestart(@TempDir Path data) throws IOException {
        Warehouse.Options options = new Warehouse.Options(data, Set.of(), Map.of(), Limits.SERVICE, Clock.systemUTC());
        try (Emulator emulator = new Emulator(options)) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE uploaded (s STRING)");
            upload(emulator, project, Collections.nCopies(33, new Object[] {"x".repeat(1 << 20)}));
            Store first = segments(project).get(0).store();
            upload(emulator, project, List.<Object[]>of(new Object[] {"new"}));
            sql(emulator, project, "INSERT INTO uploaded VALUES ('added')");
            sql(emulator, project, "PURGE TABLE uploaded");

            assertThat(segments(project).get(0).store()).isNotEqualTo(first);
        }
        try (Emulator emulator = new Emulator(options)) {
            Project project = emulator.warehouse().open("p").orElseThrow();

            try (View view = emulator.warehouse().view()) {
                String scan = ScanSql.of(
                        segments(project), table(project).definition().columns());
                assertThat(view.session().rows(scan, List.of(DataType.STRING)).stream()
                                .map(row -> row[0]))
                        .containsExactly("new", "added");
            }
            sql(emulator, project, "DROP TABLE uploaded PURGE");
            assertThat(storedRows(emulator.warehouse())).isZero();
        }
    }

    /** Statements are retried, and connections work side by side under the one name. */
    @Test
    void offeredBatchesAreReadOnceAndByOneConnection() throws IOException {
        List<DataType> types = List.of(DataType.BIGINT);
        String query = "SELECT c0 FROM " + OfferedBatches.NAME;
        try (Database database = new Database(null, 0);
                Session session = database.session();
                Session other = database.session();
                RowBatches rows = new RowBatches(
                        RowSource.of(List.<Object[]>of(new Object[] {7L}).iterator()), types, new RootAllocator());
                OfferedBatches offered = session.offer(GatheredBatches.from(rows))) {
            assertThatThrownBy(() -> other.rows(query, types)).isInstanceOf(SqlException.class);
            assertThat(session.rows(query, types)).containsExactly(new Object[] {7L});
            assertThatThrownBy(() -> session.rows(query, types)).isInstanceOf(SqlException.class);
        }
    }

    private static void upload(Emulator emulator, Project project, List<Object[]> rows) throws IOException {
        Upload upload = emulator.transfers().uploads().startBatch(new Target(project, UPLOADED, ""), true, false);
        upload.writeBlock(0, 0, RowSource.of(rows.iterator()));
        upload.commit();
    }

    private static Table table(Project project) {
        return project.state().table(UPLOADED).orElseThrow();
    }

    private static List<Segment> segments(Project project) {
        return table(project).segmentsOf(PartitionKey.NONE);
    }
}

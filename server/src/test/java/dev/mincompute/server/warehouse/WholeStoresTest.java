package dev.mincompute.server.warehouse;

import static dev.mincompute.server.warehouse.AbandonedSessionsTest.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableName;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WholeStoresTest {
    private final Emulator emulator = new Emulator(Warehouse.Options.inMemory());
    private final Project project = emulator.warehouse().open("p").orElseThrow();

    @AfterEach
    void close() {
        emulator.close();
    }

    @Test
    void aScanNeverMeetsARowThatWasWrittenAfterItWasPrinted() {
        try (View view = emulator.warehouse().view()) {
            Table table = createOnes(view);
            String count = countOnes(view.session()
                    .scanSql(
                            table,
                            List.of(PartitionKey.NONE),
                            table.definition().columns()));
            assertThat(view.session().numbers(count).get(0)).containsExactly(WholeStores.MIN_ROWS);

            insertLaterRows();

            assertThat(view.session().numbers(count).get(0)).containsExactly(WholeStores.MIN_ROWS);
        }
    }

    /** This holds only while the driver plans and runs a statement on one snapshot. */
    @Test
    void aScanNeverMeetsARowThatWasWrittenAfterItsConditionWasDropped() {
        try (View view = emulator.warehouse().view()) {
            Table table = createOnes(view);
            AtomicBoolean writesWhenAsked = new AtomicBoolean();
            AtomicBoolean wrote = new AtomicBoolean();
            WholeStores overtaken = new WholeStores(store -> {
                long reserved = wrote.get() ? 2 : 1;
                if (writesWhenAsked.getAndSet(false)) {
                    CompletableFuture.runAsync(this::insertLaterRows).join();
                    wrote.set(true);
                }
                return reserved;
            });
            String count = countOnes(
                    overtaken.scanSql(table.allSegments(), table.definition().columns(), view.session()));
            writesWhenAsked.set(true);

            assertThat(view.session().numbers(count).get(0)).containsExactly(WholeStores.MIN_ROWS);
            assertThat(wrote).isTrue();
        }
    }

    private Table createOnes(View view) {
        sql(
                emulator,
                project,
                "CREATE TABLE t AS SELECT explode(split(repeat('1,', " + WholeStores.MIN_ROWS + "), ',')) AS s");
        return view.find(new TableName("p", TableName.DEFAULT_SCHEMA, "t")).orElseThrow();
    }

    private static String countOnes(String scan) {
        assertThat(scan).contains(" OR segment");
        return "SELECT count(*) FROM (" + scan + ") WHERE CAST(c0 AS BIGINT) = 1";
    }

    /** They go into the same store. The first would be counted, and the cast would fail on the second. */
    private void insertLaterRows() {
        sql(emulator, project, "INSERT INTO t VALUES ('1'), ('not a number')");
    }
}

package dev.mincompute.server.warehouse;

import static dev.mincompute.server.warehouse.AbandonedSessionsTest.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

class WholeStoresTest {
    /** The cast would fail on the later row, which is in the same store. */
    @Test
    void aScanNeverMeetsARowThatWasWrittenAfterItWasPrinted() {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory())) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(
                    emulator,
                    project,
                    "CREATE TABLE t AS SELECT explode(split(repeat('1,', " + WholeStores.MIN_ROWS + "), ',')) AS s");
            try (View view = emulator.warehouse().view()) {
                Table table = view.find(new TableName("p", TableName.DEFAULT_SCHEMA, "t"))
                        .orElseThrow();
                String count = "SELECT count(*) FROM ("
                        + view.session()
                                .scanSql(
                                        table,
                                        List.of(PartitionKey.NONE),
                                        table.definition().columns())
                        + ") WHERE CAST(c0 AS BIGINT) = 1";
                assertThat(count).contains(" OR segment");
                assertThat(view.session().numbers(count).get(0)).containsExactly(WholeStores.MIN_ROWS);

                sql(emulator, project, "INSERT INTO t VALUES ('1'), ('not a number')");

                assertThat(view.session().numbers(count).get(0)).containsExactly(WholeStores.MIN_ROWS);
            }
        }
    }
}

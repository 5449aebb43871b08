package dev.mincompute.server.warehouse;

import static dev.mincompute.server.warehouse.AbandonedSessionsTest.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableName;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrittenOrderTest {
    @Test
    void aLargeQueryIsWrittenInItsOrder() throws IOException {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory())) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(
                    emulator,
                    project,
                    "CREATE TABLE source AS SELECT posexplode(split(repeat('x,', 300000), ',')) AS (n, x)");
            sql(emulator, project, "CREATE TABLE t (n BIGINT)");
            sql(emulator, project, "INSERT INTO t SELECT n FROM source WHERE n < 0");
            sql(emulator, project, "INSERT INTO t SELECT n FROM source WHERE n % 3 = 0");
            try (View view = emulator.warehouse().view()) {
                assertRows(view, PartitionKey.NONE, 0, 3, 300_000);
            }
        }
    }

    /** The last size takes several row groups. */
    @ParameterizedTest
    @CsvSource({"100, 1", "100, 6", "300000, 1", "300000, 6"})
    void eachPartitionKeepsItsRowsInOrder(int count, int partitions) throws IOException {
        try (Emulator emulator = new Emulator(Warehouse.Options.inMemory())) {
            Project project = emulator.warehouse().open("p").orElseThrow();
            sql(emulator, project, "CREATE TABLE t (n BIGINT) PARTITIONED BY (a STRING, b BIGINT)");
            sql(
                    emulator,
                    project,
                    ("INSERT INTO t PARTITION (a, b) SELECT n, concat('p', n %% %d %% 2), n %% %1$d"
                                    + " FROM (SELECT posexplode(split(repeat('x,', %d), ',')) AS (n, x)) v")
                            .formatted(partitions, count));
            try (View view = emulator.warehouse().view()) {
                assertThat(table(view).partitionKeys()).hasSize(partitions);
                for (PartitionKey key : table(view).partitionKeys()) {
                    assertRows(view, key, Long.parseLong(key.values().get(1)), partitions, count);
                }
            }
        }
    }

    /** The first row is skipped, which a read does by its ordinal. */
    private static void assertRows(View view, PartitionKey key, long first, int step, int end) throws IOException {
        LongStream.Builder read = LongStream.builder();
        try (RowSet rows = view.rows(table(view), table(view).segments(List.of(key)))) {
            rows.read(1, rows.rowCount() - 1, rows.columns(), row -> read.add((Long) row[0]));
        }
        assertThat(read.build().toArray())
                .isEqualTo(LongStream.iterate(first + step, n -> n < end, n -> n + step)
                        .toArray());
    }

    private static Table table(View view) {
        return view.find(new TableName("p", TableName.DEFAULT_SCHEMA, "t")).orElseThrow();
    }
}

package dev.mincompute.server.warehouse;

import static dev.mincompute.server.warehouse.AbandonedSessionsTest.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mincompute.server.emulator.Emulator;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableName;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionedRowsTest {
    /** A download reads by ordinal, and so shows any that is wrong. The last size takes several row groups. */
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
                Table table = view.find(new TableName("p", TableName.DEFAULT_SCHEMA, "t"))
                        .orElseThrow();
                assertThat(table.partitionKeys()).hasSize(partitions);
                for (PartitionKey key : table.partitionKeys()) {
                    LongStream.Builder read = LongStream.builder();
                    try (RowSet rows = view.rows(table, table.segments(List.of(key)))) {
                        rows.read(1, rows.rowCount() - 1, rows.columns(), row -> read.add((Long) row[0]));
                    }
                    long second = Long.parseLong(key.values().get(1)) + partitions;
                    assertThat(read.build().toArray())
                            .isEqualTo(LongStream.iterate(second, n -> n < count, n -> n + partitions)
                                    .toArray());
                }
            }
        }
    }
}

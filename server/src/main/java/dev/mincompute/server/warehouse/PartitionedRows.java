package dev.mincompute.server.warehouse;

/** The SQL that puts a table's rows in the order of their partitions, and otherwise keeps their order. */
final class PartitionedRows {
    /** From here on, the two sorts that a join saves cost more than planning it. */
    static final int MANY_ROWS = 50_000;

    private PartitionedRows() {}

    /**
     * A FROM item with the table's columns, the number of each row's partition as {@code part}, and its number within
     * that as {@code place}. Both count from 0.
     *
     * @param levels the list of the columns that name a partition, in which there is no NULL
     */
    static String numbered(String table, long rows, String levels, int partitions) {
        if (partitions == 1) {
            return "(SELECT *, 0 AS part, rowid AS place FROM " + table + ")";
        }
        String sql = rows < MANY_ROWS ? """
                (SELECT *, dense_rank() OVER (ORDER BY %2$s) - 1 AS part, \
                row_number() OVER (PARTITION BY %2$s ORDER BY rowid) - 1 AS place FROM %1$s ORDER BY part, place)""" : """
                (SELECT *, row_number() OVER () - 1 - earlier AS place FROM (FROM %1$s JOIN (\
                SELECT %2$s, row_number() OVER (ORDER BY %2$s) - 1 AS part, \
                CAST(sum(count(*)) OVER (ORDER BY %2$s) AS BIGINT) - count(*) AS earlier FROM %1$s GROUP BY %2$s\
                ) USING (%2$s) ORDER BY part, %1$s.rowid))""";
        return sql.formatted(table, levels);
    }
}

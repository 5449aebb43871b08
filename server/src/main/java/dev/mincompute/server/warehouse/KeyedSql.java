package dev.mincompute.server.warehouse;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The SQL that settles a log of changes by primary key. A key is unique within its partition.
 *
 * <p>A log has the written columns as {@code c0}, {@code c1}…, then {@code deletes}, {@code listed} (the ids of the
 * columns to set; none means all) and {@code position}, which grows from each change to the next.
 */
final class KeyedSql {
    private final List<Column> columns;
    private final List<Integer> keys;

    KeyedSql(TableDefinition table, PartitionKey staticValues) {
        this.columns = table.writtenColumns(staticValues);
        this.keys = IntStream.range(0, columns.size())
                .filter(i -> i >= table.columns().size()
                        || table.primaryKey().contains(columns.get(i).name()))
                .boxed()
                .toList();
    }

    /** The log that upserts a query's rows in order. */
    static String upserts(String query, List<Column> listed) {
        String ids =
                listed.stream().map(column -> Integer.toString(column.id())).collect(joining(", "));
        return "SELECT *, false AS deletes, CAST([" + ids + "] AS BIGINT[]) AS listed, row_number() OVER () AS position"
                + " FROM (" + query + ")";
    }

    /** Of a query's rows, the first with each key. */
    String firstRows(String query) {
        return oneForEachKey("(" + upserts(query, List.of()) + ")", "ASC");
    }

    /** The rows that a log of whole rows leaves. */
    String lastRows(String log) {
        return oneForEachKey(log, "DESC");
    }

    /** The rows that any log leaves: each column has its last value, from the log or else from the stored row. */
    String mergedRows(String log, List<Segment> stored) {
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> keys.contains(i)
                        ? "c" + i
                        : "arg_max_null(CASE WHEN NOT deletes THEN c" + i + " END, position) FILTER (deletes OR"
                                + " coalesce(len(listed), 0) = 0 OR list_contains(listed, "
                                + columns.get(i).id() + "))")
                .collect(joining(", "));
        return "WITH changes AS MATERIALIZED (FROM " + log + ") SELECT " + allColumns() + " FROM (SELECT " + values
                + " FROM (SELECT * FROM changes UNION ALL SELECT *, false, NULL, -1 FROM "
                + touched("changes", ScanSql.of(stored, columns), allColumns()) + ") GROUP BY "
                + keyList()
                + " HAVING NOT arg_max(deletes, position)) merged(" + allColumns() + ") ORDER BY " + keyList();
    }

    /** The file and ordinal of each stored row whose key is in the log. */
    String replacedRows(String log, List<Segment> stored) {
        List<Column> read = Stream.concat(keys.stream().map(columns::get), Column.ROW_ADDRESS.stream())
                .toList();
        return "SELECT file, ordinal FROM " + touched(log, ScanSql.of(stored, read), keyList() + ", file, ordinal");
    }

    /** One sort both orders the keys and brings each key's changes together; a window by key would sort again. */
    private String oneForEachKey(String log, String direction) {
        String startsKey = keys.stream()
                .map(i -> " OR lag(c" + i + ") OVER () IS DISTINCT FROM c" + i)
                .collect(joining("", "row_number() OVER () = 1", ""));
        return "SELECT " + allColumns() + " FROM (FROM " + log + " ORDER BY " + keyList() + ", position " + direction
                + ") QUALIFY (" + startsKey + ") AND NOT deletes";
    }

    private String touched(String log, String storedRows, String names) {
        return "(" + storedRows + ") old(" + names + ") SEMI JOIN " + log + " USING (" + keyList() + ")";
    }

    private String allColumns() {
        return ScanSql.names(IntStream.range(0, columns.size()));
    }

    private String keyList() {
        return ScanSql.names(keys.stream().mapToInt(Integer::intValue));
    }
}

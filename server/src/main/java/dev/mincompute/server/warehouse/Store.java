package dev.mincompute.server.warehouse;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The DuckDB table that holds a table's rows, each with a hidden segment id and its ordinal in that segment. A store
 * is never altered: a change of schema starts a new one.
 *
 * @param columns the data columns, then the partition columns
 */
public record Store(long id, List<Column> columns) {
    /** What a row's segment id and ordinal take. */
    static final int ADDRESS_BYTES = 2 * Long.BYTES;

    String tableName() {
        return Database.KEPT + ".store_" + id;
    }

    static String columnName(Column column) {
        return "f" + column.id();
    }

    String createSql() {
        return columns.stream()
                .map(column -> columnName(column) + " " + DuckTypes.name(column.type()))
                .collect(joining(
                        ", ", "CREATE TABLE IF NOT EXISTS " + tableName() + " (segment BIGINT, ordinal BIGINT, ", ")"));
    }

    /** A SELECT of these columns as {@code c0}, {@code c1}…. A column added after the store was made reads as NULL. */
    String selectSql(List<Column> wanted) {
        Map<Integer, String> held = new HashMap<>();
        columns.forEach(column -> held.put(column.id(), columnName(column)));
        held.put(Column.ROW_ADDRESS.get(0).id(), "segment + " + id * Segment.FILES_PER_STORE);
        held.put(Column.ROW_ADDRESS.get(1).id(), "ordinal");
        return "SELECT "
                + ScanSql.list(wanted, column -> held.getOrDefault(column.id(), DuckLiterals.of(null, column.type())))
                + " FROM " + tableName();
    }

    /** The same under any names, and shorter where it can be: the parser takes 10 microseconds for each column. */
    String selectUnnamedSql(List<Column> wanted) {
        int width = wanted.size();
        boolean leading = width > columns.size() / 2
                && width <= columns.size()
                && IntStream.range(0, width)
                        .allMatch(i -> wanted.get(i).id() == columns.get(i).id());
        if (!leading) {
            return selectSql(wanted);
        }
        return columns.stream()
                .skip(width)
                .map(column -> ", " + columnName(column))
                .collect(joining("", "SELECT * EXCLUDE (segment, ordinal", ") FROM " + tableName()));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Store store && id == store.id;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}

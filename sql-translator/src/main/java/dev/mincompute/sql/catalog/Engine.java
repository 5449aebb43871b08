package dev.mincompute.sql.catalog;

import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** DuckDB as one job sees it. Planning uses it to evaluate constants and partition filters. */
public interface Engine {
    /** Runs a query whose result is small. */
    List<@Nullable Object[]> rows(String duckSql, List<DataType> types);

    /** Makes Java code callable from this job's SQL, and gives the SQL that calls it on the arguments. */
    String call(Callback callback, List<String> argumentSql);

    /** As {@link StoredTable#scanSql}, in a form that is quicker for this job. */
    String scanSql(StoredTable table, List<PartitionKey> partitions, List<Column> columns);

    /** Bounds of the values in these partitions, for those of the columns that are known to have some. */
    Map<Column, Bounds> bounds(StoredTable table, List<PartitionKey> partitions, List<Column> columns);

    /** The three DuckDB types that a callback takes and returns, as Long, Double and String. */
    enum Primitive {
        BIGINT,
        DOUBLE,
        VARCHAR
    }

    /** Java code that DuckDB calls for each row, from any of its threads. */
    record Callback(List<Primitive> parameters, Primitive result, boolean deterministic, Body body) {}

    interface Body {
        @Nullable
        Object apply(@Nullable Object[] arguments);
    }

    /** A body for which each call is costly. DuckDB gives it a chunk of rows at once. */
    interface BatchBody extends Body {
        List<@Nullable Object> applyToAll(List<@Nullable Object[]> rows);

        @Override
        default @Nullable Object apply(@Nullable Object[] arguments) {
            return applyToAll(List.<@Nullable Object[]>of(arguments)).get(0);
        }
    }
}

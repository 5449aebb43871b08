package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The least and greatest values that DuckDB has noted for the columns of stores. Asking for them reads no rows. */
final class StoreBounds {
    /** A store only gains values, so bounds that were read while a state of its table existed hold for that state. */
    private final LoadingCache<Table, Map<Place, Optional<Bounds>>> byState =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

    private record Place(long store, Column column) {}

    Map<Column, Bounds> of(Table table, List<PartitionKey> partitions, List<Column> columns, Session session) {
        List<Column> wanted = columns.stream()
                .filter(column -> Bounds.existFor(column.type()))
                .toList();
        Map<Place, Optional<Bounds>> known = byState.getUnchecked(table);
        Set<Store> stores = ScanSql.byStore(table.segments(partitions)).keySet();
        for (Store store : stores) {
            List<Column> missing = wanted.stream()
                    .filter(column -> !known.containsKey(new Place(store.id(), column)))
                    .toList();
            if (!missing.isEmpty()) {
                read(store, missing, session, known);
            }
        }
        Map<Column, Bounds> bounds = new HashMap<>();
        for (Column column : wanted) {
            stores.stream()
                    .map(store -> requireNonNull(known.get(new Place(store.id(), column))))
                    .reduce((one, other) -> one.flatMap(first -> other.map(first::union)))
                    .flatMap(union -> union)
                    .ifPresent(union -> bounds.put(column, union));
        }
        return bounds;
    }

    private static void read(Store store, List<Column> columns, Session session, Map<Place, Optional<Bounds>> known) {
        StringJoiner list = new StringJoiner(", ");
        List<DataType> types = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            for (String end : List.of("min", "max")) {
                list.add(DuckTypes.cast(
                        "stats(c" + i + ")." + end, columns.get(i).type()));
                types.add(columns.get(i).type());
            }
        }
        List<@Nullable Object[]> rows =
                session.rows("SELECT " + list + " FROM (" + store.selectSql(columns) + ") LIMIT 1", types);
        for (int i = 0; i < columns.size(); i++) {
            known.put(
                    new Place(store.id(), columns.get(i)),
                    Optional.ofNullable(
                            rows.isEmpty() ? null : Bounds.between(rows.get(0)[2 * i], rows.get(0)[2 * i + 1])));
        }
    }
}

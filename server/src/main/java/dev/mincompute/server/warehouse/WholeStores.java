package dev.mincompute.server.warehouse;

import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.Engine;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Frees the scan of a large store from its condition on segments, if the store holds no other rows. DuckDB expects any
 * condition to drop four rows in five when it orders joins, and does not reuse an aggregate across one.
 *
 * <p>A write may begin at any time, so DuckDB asks while it folds constants. It has taken its snapshot by then, and a
 * write reserves its segment ids before it adds a row.
 */
final class WholeStores {
    static final WholeStores UNKNOWN = new WholeStores(store -> -1);

    /** With fewer rows, asking costs more than a worse plan. */
    static final int MIN_ROWS = 100_000;

    private final ToLongFunction<Store> reservedIds;

    WholeStores(ToLongFunction<Store> reservedIds) {
        this.reservedIds = reservedIds;
    }

    String scanSql(List<Segment> segments, List<Column> columns, Engine engine) {
        if (!areLargeAndOfOneStore(segments) || !areAll(segments)) {
            return ScanSql.of(segments, columns);
        }
        String stillAll = engine.call(
                new Engine.Callback(List.of(), Engine.Primitive.BIGINT, true, none -> areAll(segments) ? 1L : 0L),
                List.of());
        return segments.get(0).store().selectSql(columns) + " WHERE " + stillAll + " = 1 OR "
                + ScanSql.condition(segments);
    }

    private static boolean areLargeAndOfOneStore(List<Segment> segments) {
        return segments.stream().mapToLong(Segment::rows).sum() >= MIN_ROWS
                && segments.stream()
                        .allMatch(segment -> !segment.hasMarks()
                                && segment.store().equals(segments.get(0).store()));
    }

    /** Ids are given out from 0, and each once. */
    private boolean areAll(List<Segment> segments) {
        return reservedIds.applyAsLong(segments.get(0).store()) == segments.size();
    }
}

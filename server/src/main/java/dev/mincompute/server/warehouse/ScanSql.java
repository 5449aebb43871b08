package dev.mincompute.server.warehouse;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.duckdb.DuckLiterals;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The SQL that reads exactly some segments. No expression of the user's may meet another row of the store: a cast
 * could fail on a retired, staged or pruned one.
 */
final class ScanSql {
    private static final int FEW_MARKED = 16;

    private ScanSql() {}

    static String of(List<Segment> segments, List<Column> columns) {
        if (segments.isEmpty()) {
            return "SELECT " + list(columns, column -> DuckLiterals.of(null, column.type())) + " WHERE false";
        }
        StringJoiner union = new StringJoiner(") UNION ALL (", "(", ")");
        byStore(segments.stream().filter(Segment::hasMarks).toList())
                .forEach((store, marked) -> union.add(selectUnmarked(store, marked, columns)));
        byStore(segments.stream().filter(segment -> !segment.hasMarks()).toList())
                .forEach((store, whole) -> union.add(select(store, whole, columns)));
        return union.toString();
    }

    static String names(IntStream positions) {
        return positions.mapToObj(i -> "c" + i).collect(joining(", "));
    }

    /** A segment's rows from one position to another, both included, in order: they were inserted in it, and DuckDB keeps it. Deleted rows have no position. */
    static String range(Segment segment, List<Column> columns, long firstPosition, long lastPosition) {
        long first = segment.deleted().ordinalOf(firstPosition);
        long last = segment.deleted().ordinalOf(lastPosition);
        String within = "segment = " + segment.id() + " AND ordinal BETWEEN " + first + " AND " + last;
        String unmarked = segment.hasMarks()
                ? " AND CASE WHEN " + within + " THEN "
                        + DeletedRows.isClear(segment.deleted().bitmap(first, last), "ordinal - " + first) + " END"
                : "";
        return segment.store().selectUnnamedSql(columns) + " WHERE " + within + unmarked;
    }

    static Map<Store, List<Segment>> byStore(Collection<Segment> segments) {
        return segments.stream()
                .collect(Collectors.groupingBy(Segment::store, LinkedHashMap::new, Collectors.toList()));
    }

    /** A select list that names the columns {@code c0}, {@code c1}…, and is never empty. */
    static String list(List<Column> columns, Function<Column, String> value) {
        return columns.isEmpty()
                ? "true AS c0"
                : IntStream.range(0, columns.size())
                        .mapToObj(i -> value.apply(columns.get(i)) + " AS c" + i)
                        .collect(joining(", "));
    }

    /** The condition that selects these segments of one store. */
    static String condition(List<Segment> segments) {
        LongSummaryStatistics ids = ids(segments);
        String range = "segment BETWEEN " + ids.getMin() + " AND " + ids.getMax();
        if (isOneRange(segments)) {
            return range;
        }
        return range + " AND segment IN (SELECT " + unnested(segments.stream().map(Segment::id)) + ")";
    }

    /** The numbers travel as one string, since DuckDB binds a list of thousands of literals slowly. */
    private static String unnested(Stream<? extends Number> numbers) {
        return "CAST(unnest(string_split('" + numbers.map(String::valueOf).collect(joining(","))
                + "', ',')) AS BIGINT)";
    }

    /** The segments' marks are laid end to end in one bitmap, and a join finds where each segment's begin. */
    private static String selectUnmarked(Store store, List<Segment> segments, List<Column> columns) {
        if (segments.size() <= FEW_MARKED) {
            return selectUnmarkedOfFew(store, segments, columns);
        }
        ByteArrayOutputStream bitmap = new ByteArrayOutputStream();
        List<Long> starts = new ArrayList<>();
        for (Segment segment : segments) {
            starts.add((long) bitmap.size() * Byte.SIZE);
            bitmap.writeBytes(segment.deleted().bitmap(0, segment.storedRows() - 1));
        }
        LongSummaryStatistics ids = ids(segments);
        // CASE keeps DuckDB from testing the bit before it has matched the segment.
        return store.selectSql(columns) + " JOIN (SELECT "
                + unnested(segments.stream().map(Segment::id)) + " AS marked, "
                + unnested(starts.stream()) + " AS start) ON segment = marked WHERE segment BETWEEN " + ids.getMin()
                + " AND " + ids.getMax()
                + " AND CASE WHEN segment = marked THEN " + DeletedRows.isClear(bitmap.toByteArray(), "start + ordinal")
                + " END OFFSET 0";
    }

    /** A branch for each segment takes half the time of the join. */
    private static String selectUnmarkedOfFew(Store store, List<Segment> segments, List<Column> columns) {
        LongSummaryStatistics ids = ids(segments);
        String branches = segments.stream()
                .map(segment -> " WHEN segment = " + segment.id() + " THEN "
                        + DeletedRows.isClear(segment.deleted().bitmap(0, segment.storedRows() - 1), "ordinal"))
                .collect(joining());
        return store.selectSql(columns) + " WHERE segment BETWEEN " + ids.getMin() + " AND " + ids.getMax()
                + " AND CASE" + branches + " END OFFSET 0";
    }

    /** DuckDB would push the user's filters below the semi-join; OFFSET 0 is a fence against that. */
    private static String select(Store store, List<Segment> segments, List<Column> columns) {
        return store.selectSql(columns) + " WHERE " + condition(segments) + (isOneRange(segments) ? "" : " OFFSET 0");
    }

    private static boolean isOneRange(List<Segment> segments) {
        LongSummaryStatistics ids = ids(segments);
        return ids.getMax() - ids.getMin() + 1 == ids.getCount();
    }

    private static LongSummaryStatistics ids(List<Segment> segments) {
        return segments.stream().mapToLong(Segment::id).summaryStatistics();
    }
}

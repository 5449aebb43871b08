package dev.mincompute.server.warehouse;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.settings.LimitException;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.ValueWidths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.PrimitiveIterator;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Weighs new rows and checks them against their columns. The weight depends on the values alone. */
final class ColumnMeasures {
    private final TableDefinition table;
    private final long maxCellBytes;

    ColumnMeasures(TableDefinition table, long maxCellBytes) {
        this.table = table;
        this.maxCellBytes = maxCellBytes;
    }

    /** The segment that these batches were stored as, if it has rows. */
    List<Segment> measure(Store store, long id, BatchMeasures batches, Session session) {
        // Only a vector that is too long as a whole calls for a search of its cells.
        ColumnMeasures measures =
                batches.largestVector() <= maxCellBytes ? new ColumnMeasures(table, Long.MAX_VALUE) : this;
        Segment segment = measures.segment(store, id, batches.numbers().iterator(), session);
        return segment.storedRows() > 0 ? List.of(segment) : List.of();
    }

    /** The segments with ids in this range that have rows. Each measure costs planning time, so Java does what it can. */
    List<Segment> measure(Store store, long firstId, long lastId, Session session) {
        String measures = measures(value -> "count(" + value + ")", bytes -> "sum(" + bytes + ")");
        boolean single = firstId == lastId;
        String sql = "SELECT " + (single ? "" : "segment, ") + measures + rowsOf(store, firstId, lastId)
                + (single ? "" : " GROUP BY segment");
        List<Segment> segments = new ArrayList<>();
        for (long[] row : session.numbers(sql)) {
            PrimitiveIterator.OfLong numbers = Arrays.stream(row).iterator();
            Segment segment = segment(store, single ? firstId : numbers.nextLong(), numbers, session);
            if (segment.storedRows() > 0) {
                segments.add(segment);
            }
        }
        return segments;
    }

    /** Runs an INSERT of a few rows into one segment, which hands back each row's measures to spare a query. */
    List<Segment> insertAndMeasure(String insert, Store store, long id, Session session) {
        List<long[]> rows =
                session.numbers(insert + " RETURNING " + measures(value -> value + " IS NOT NULL", bytes -> bytes));
        if (rows.isEmpty()) {
            return List.of();
        }
        LongStream sums = IntStream.range(0, rows.get(0).length)
                .mapToLong(
                        measure -> rows.stream().mapToLong(row -> row[measure]).sum());
        return List.of(segment(store, id, sums.iterator(), session));
    }

    /** The bytes of a result's table, whose columns are named by position. Only values of varying width are read. */
    static long ofResult(String table, long rows, List<Column> columns, Session session) {
        long fixed = 0;
        List<String> varying = new ArrayList<>();
        for (Column column : columns) {
            OptionalInt width = ValueWidths.fixedBytes(column.type());
            fixed += rows * width.orElse(0);
            if (width.isEmpty() && rows > 0) {
                varying.add("sum(" + logicalBytes("c" + column.id(), column.type(), 0) + ")");
            }
        }
        return varying.isEmpty()
                ? fixed
                : fixed
                        + Arrays.stream(session.numbers("SELECT " + String.join(", ", varying) + " FROM " + table)
                                        .get(0))
                                .sum();
    }

    /** The rows, and for each column its values that are not NULL and, if their width varies, their bytes. */
    private String measures(UnaryOperator<String> count, UnaryOperator<String> sum) {
        StringJoiner measures = new StringJoiner(", ").add(count.apply("1"));
        for (Column column : table.columns()) {
            String value = Store.columnName(column);
            measures.add(count.apply(value));
            if (ValueWidths.fixedBytes(column.type()).isEmpty()) {
                measures.add(sum.apply(logicalBytes(value, column.type(), 0)));
            }
        }
        return measures.toString();
    }

    private Segment segment(Store store, long id, PrimitiveIterator.OfLong numbers, Session session) {
        long rows = numbers.nextLong();
        Map<Integer, Long> bytes = new HashMap<>();
        for (Column column : table.columns()) {
            long present = numbers.nextLong();
            if (present < rows && (!column.nullable() || table.primaryKey().contains(column.name()))) {
                throw RuntimeErrors.invalidArgument("Can't insert a null value into not-null column " + column.name());
            }
            OptionalInt width = ValueWidths.fixedBytes(column.type());
            bytes.put(column.id(), width.isPresent() ? present * width.getAsInt() : numbers.nextLong());
        }
        Segment segment = new Segment(store, id, rows, Map.copyOf(bytes));
        checkCells(segment, bytes, session);
        return segment;
    }

    /** Only a column whose cells together are longer than the limit can hold one that is. */
    private void checkCells(Segment segment, Map<Integer, Long> bytes, Session session) {
        List<Column> suspects = table.columns().stream()
                .filter(column -> ValueWidths.fixedBytes(column.type()).isEmpty()
                        && bytes.getOrDefault(column.id(), 0L) > maxCellBytes)
                .toList();
        if (suspects.isEmpty()) {
            return;
        }
        String counts = ScanSql.list(suspects, column -> tooLong(Store.columnName(column), column.type()));
        long[] found = session.numbers("SELECT " + counts + rowsOf(segment.store(), segment.id(), segment.id()))
                .get(0);
        for (int i = 0; i < found.length; i++) {
            if (found[i] > 0) {
                throw LimitException.cellTooLong("column " + suspects.get(i).name(), maxCellBytes);
            }
        }
    }

    private static String rowsOf(Store store, long firstId, long lastId) {
        return " FROM " + store.tableName() + " WHERE segment "
                + (firstId == lastId ? "= " + firstId : "BETWEEN " + firstId + " AND " + lastId);
    }

    /** The exact test is dear, and only a cell that is too long as a whole can fail it. */
    private String tooLong(String value, DataType type) {
        return "count(CASE WHEN " + logicalBytes(value, type, 0) + " > " + maxCellBytes + " THEN CASE WHEN "
                + holdsTooLong(value, type, 0) + " THEN 1 END END)";
    }

    /** As in an upload, each text within a nested value is held to the limit, and not their sum. */
    private String holdsTooLong(String value, DataType type, int depth) {
        return switch (type.kind()) {
            case STRING, VARCHAR, CHAR, JSON -> DuckTypes.byteLength(value) + " > " + maxCellBytes;
            case BINARY -> logicalBytes(value, type, depth) + " > " + maxCellBytes;
            case ARRAY -> anyTooLong(value, type.element(), depth);
            case MAP ->
                anyTooLong("map_keys(" + value + ")", type.key(), depth) + " OR "
                        + anyTooLong("map_values(" + value + ")", type.value(), depth);
            case STRUCT ->
                IntStream.range(0, type.children().size())
                        .mapToObj(i -> holdsTooLong(
                                value + "['f" + i + "']", type.children().get(i), depth))
                        .collect(joining(" OR "));
            default -> "false";
        };
    }

    private String anyTooLong(String list, DataType element, int depth) {
        return "len(list_filter(" + list + ", lambda e" + depth + ": " + holdsTooLong("e" + depth, element, depth + 1)
                + ")) > 0";
    }

    /** NULL for a NULL value. */
    private static String logicalBytes(String value, DataType type, int depth) {
        return switch (type.kind()) {
            case STRING, VARCHAR, CHAR, JSON -> "strlen(" + value + ")";
            case BINARY -> "octet_length(" + value + ")";
            case ARRAY, VECTOR -> elementBytes(value, type.element(), depth);
            case MAP ->
                sum(Stream.of(
                        elementBytes("map_keys(" + value + ")", type.key(), depth),
                        elementBytes("map_values(" + value + ")", type.value(), depth)));
            case STRUCT ->
                sum(IntStream.range(0, type.children().size())
                        .mapToObj(i -> logicalBytes(
                                value + "['f" + i + "']", type.children().get(i), depth)));
            default ->
                DuckTypes.unlessNull(
                        value, Integer.toString(ValueWidths.fixedBytes(type).orElseThrow()));
        };
    }

    private static String elementBytes(String list, DataType element, int depth) {
        return "list_sum(list_transform(" + list + ", lambda e" + depth + ": "
                + logicalBytes("e" + depth, element, depth + 1) + "))";
    }

    private static String sum(Stream<String> parts) {
        return parts.map(part -> "coalesce(" + part + ", 0)").collect(joining(" + ", "(", ")"));
    }
}

package dev.mincompute.server.warehouse;

import com.google.common.base.Preconditions;
import com.google.common.collect.Iterators;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.sql.catalog.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows in a fixed order that can be read by range, any number of times and from any thread, until the set is closed. */
public final class RowSet implements AutoCloseable {
    private static final int WINDOW_ROWS = GatheredBatches.GROUP_ROWS;

    /** The rows of a query's result may differ widely in size, and one batch holds at most 2 GB of a column. */
    private static final int RESULT_BATCH_ROWS = 8192;

    private static final int FEW_SEGMENTS = 16;
    private static final long GROUP_ROWS = 16_384;
    private static final long WINDOW_BYTES = 32L << 20;

    private final Database database;
    private final List<Column> columns;
    private final List<Run> runs;
    /** The rows of a set that has no runs. */
    private final List<@Nullable Object[]> onHeap;

    private final Hold hold;
    private final AtomicInteger users = new AtomicInteger(1);

    /** Rows of one DuckDB table. */
    private record Run(long rows, long windowRows, int batchRows, LongSupplier retainedBytes, Window window) {}

    private interface Window {
        /** The query for the rows from one position to another, both included, in order. */
        String sql(List<Column> wanted, long first, long last);
    }

    private RowSet(Database database, List<Column> columns, List<Run> runs, Hold hold) {
        this(database, columns, runs, List.of(), hold);
    }

    private RowSet(
            Database database, List<Column> columns, List<Run> runs, List<@Nullable Object[]> onHeap, Hold hold) {
        this.onHeap = onHeap;
        this.database = database;
        this.columns = columns;
        this.runs = runs;
        this.hold = hold;
    }

    /** The segments must be leased by the caller. */
    static RowSet ofSegments(Database database, Storage storage, List<Segment> segments, List<Column> columns) {
        List<Run> runs = new ArrayList<>();
        int first = 0;
        while (first < segments.size()) {
            int end = segments.size() > FEW_SEGMENTS ? endOfGroup(segments, first) : first + 1;
            List<Segment> group = List.copyOf(segments.subList(first, end));
            LongSupplier retained = () -> storage.bytesOnlyRead(group);
            runs.add(group.size() == 1 ? run(group.get(0), retained) : run(group, retained));
            first = end;
        }
        return new RowSet(database, columns, runs, storage.pinForReading(segments));
    }

    /** Small segments in a row, as streams leave them, are read by one query and not by one each. */
    private static int endOfGroup(List<Segment> segments, int first) {
        long rows = segments.get(first).rows();
        long bytes = segments.get(first).logicalBytes();
        int end = first + 1;
        for (; end < segments.size(); end++) {
            Segment last = segments.get(end - 1);
            Segment next = segments.get(end);
            rows += next.rows();
            bytes += next.logicalBytes();
            boolean follows = next.store().equals(last.store()) && next.id() > last.id();
            if (!follows || last.hasMarks() || next.hasMarks() || rows > GROUP_ROWS || bytes > WINDOW_BYTES) {
                break;
            }
        }
        return end;
    }

    private static Run run(Segment segment, LongSupplier retained) {
        return new Run(
                segment.rows(),
                windowRows(2L * WINDOW_ROWS, segment.rows(), segment.logicalBytes()),
                WINDOW_ROWS,
                retained,
                (wanted, first, last) -> ScanSql.range(segment, wanted, first, last));
    }

    private static long windowRows(long most, long rows, long bytes) {
        return Math.max(1, Math.min(most, WINDOW_BYTES * rows / (bytes + 1)));
    }

    private static Run run(List<Segment> group, LongSupplier retained) {
        return new Run(
                group.stream().mapToLong(Segment::rows).sum(),
                GROUP_ROWS,
                WINDOW_ROWS,
                retained,
                (wanted, first, last) -> group.get(0).store().selectSql(wanted) + " WHERE " + ScanSql.condition(group)
                        + " ORDER BY segment, ordinal LIMIT " + (last - first + 1) + " OFFSET " + first);
    }

    /** Runs a query and keeps its result. A column's id is its position. */
    static RowSet ofQuery(Session session, Storage storage, String query, List<Column> columns) {
        String table = session.database().newScratchTable();
        long rows = session.execute("CREATE TABLE " + table + " AS " + query);
        Hold kept = new Hold(() -> storage.dropTable(table));
        long bytes;
        try {
            bytes = ColumnMeasures.ofResult(table, rows, columns, session);
        } catch (RuntimeException e) {
            kept.close();
            throw e;
        }
        Run run = new Run(
                rows,
                windowRows(WINDOW_ROWS, rows, bytes),
                RESULT_BATCH_ROWS,
                () -> bytes,
                (wanted, first, last) -> "SELECT " + ScanSql.list(wanted, column -> table + ".c" + column.id())
                        + " FROM " + table + " WHERE rowid BETWEEN " + first + " AND " + last);
        return new RowSet(session.database(), columns, List.of(run), kept);
    }

    /** A column's id is its position. */
    static RowSet ofRows(Database database, List<@Nullable Object[]> rows, List<Column> columns, Hold hold) {
        return new RowSet(database, columns, List.of(), rows, hold);
    }

    /** One or more sets of the same columns in DuckDB, end to end. It takes them over. */
    public static RowSet concat(List<RowSet> parts) {
        Preconditions.checkArgument(parts.stream().allMatch(part -> part.onHeap.isEmpty()));
        RowSet first = parts.get(0);
        List<Run> runs = parts.stream().flatMap(part -> part.runs.stream()).toList();
        return new RowSet(first.database, first.columns, runs, new Hold(() -> parts.forEach(RowSet::close)));
    }

    public List<Column> columns() {
        return columns;
    }

    public long rowCount() {
        return onHeap.size() + runs.stream().mapToLong(Run::rows).sum();
    }

    /** The bytes in DuckDB that are kept for this set alone, with its share of those that only other such sets need too. */
    public long retainedBytes() {
        return isClosed()
                ? 0
                : runs.stream()
                        .mapToLong(run -> run.retainedBytes().getAsLong())
                        .sum();
    }

    public boolean isClosed() {
        return users.get() == 0;
    }

    /** Adds a user, who must also close the set. Gives nothing if the last one has already closed it. */
    public Optional<RowSet> share() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0 ? Optional.empty() : Optional.of(this);
    }

    /** Reads in windows, so that memory does not grow with the range. */
    public void read(long start, long count, List<Column> wanted, RowSink sink) throws IOException {
        try (RowSet kept = share().orElseThrow(() -> TunnelErrors.statusConflict("The rows are no longer kept."))) {
            if (runs.isEmpty()) {
                readHeap(start, count, wanted, sink);
            } else {
                readRuns(start, count, wanted, sink);
            }
        }
    }

    private void readHeap(long start, long count, List<Column> wanted, RowSink sink) throws IOException {
        for (long index = start; index < onHeap.size() && index - start < count; index++) {
            @Nullable Object[] whole = onHeap.get((int) index);
            @Nullable Object[] row = new @Nullable Object[wanted.size()];
            Arrays.setAll(row, column -> whole[wanted.get(column).id()]);
            sink.accept(row);
        }
    }

    private void readRuns(long start, long count, List<Column> wanted, RowSink sink) throws IOException {
        try (Session session = database.session()) {
            List<Supplier<String>> windows = windows(start, count, wanted);
            Iterator<String> queries = Iterators.transform(windows.iterator(), Supplier::get);
            // A sink of rows is far slower than the export, and reads a batch fastest just after it was made.
            if (windows.size() > 1 && sink.passesVectorsOn()) {
                int batchRows = runs.stream().mapToInt(Run::batchRows).min().orElseThrow();
                ReadAhead.run(session, queries, batchRows, Column.typesOf(wanted), sink);
            } else {
                while (queries.hasNext()) {
                    session.read(queries.next(), Column.typesOf(wanted), sink);
                }
            }
        }
    }

    private List<Supplier<String>> windows(long start, long count, List<Column> wanted) {
        List<Supplier<String>> windows = new ArrayList<>();
        long runStart = 0;
        for (Run run : runs) {
            long end = Math.min(start + count - runStart, run.rows());
            for (long from = Math.max(start - runStart, 0); from < end; from += run.windowRows()) {
                long first = from;
                windows.add(() -> run.window().sql(wanted, first, Math.min(first + run.windowRows(), end) - 1));
            }
            runStart += run.rows();
        }
        return windows;
    }

    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            hold.close();
        }
    }
}

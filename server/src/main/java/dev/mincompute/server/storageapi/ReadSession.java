package dev.mincompute.server.storageapi;

import dev.mincompute.server.codec.ArrowMapping;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.server.transfer.ColumnChoice;
import dev.mincompute.server.transfer.TransferSession;
import dev.mincompute.server.warehouse.RowSet;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.sql.catalog.Column;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A snapshot of a table in a fixed row order. Its splits can be read in parallel, and any number of times. */
public final class ReadSession implements TransferSession {
    private final String id;
    private final Table table;
    private final List<Column> columns;
    private final ReadRequest request;
    private final RowSet rows;
    private final long bytes;
    private final List<Splitting.Start> splitStarts;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Rows by their position in the session. */
    public record Range(long start, long count) {
        public Range skip(long rows) {
            if (rows < 0) {
                throw TunnelErrors.invalidRowRange();
            }
            long skipped = Math.min(rows, count);
            return new Range(start + skipped, count - skipped);
        }
    }

    ReadSession(String id, Table table, List<Column> columns, ReadRequest request, TableScan.Snapshot snapshot) {
        this.id = id;
        this.table = table;
        this.columns = columns;
        this.request = request;
        this.rows = snapshot.rows();
        this.bytes =
                snapshot.extents().stream().mapToLong(Splitting.Extent::bytes).sum();
        this.splitStarts = request.splitting().starts(snapshot.extents());
    }

    public String id() {
        return id;
    }

    public Table table() {
        return table;
    }

    /** In stream order: data columns, then partition columns. */
    public List<Column> columns() {
        return columns;
    }

    public ArrowMapping mapping() {
        return request.mapping();
    }

    public Splitting.Mode splitMode() {
        return request.splitting().mode();
    }

    public int splitCount() {
        return splitStarts.size();
    }

    public List<Integer> splitBuckets() {
        return splitStarts.stream().map(Splitting.Start::bucket).toList();
    }

    public long rowCount() {
        return rows.rowCount();
    }

    public long bytes() {
        return bytes;
    }

    public Range split(long index) {
        if (index < 0 || index >= splitCount()) {
            throw TunnelErrors.invalidArgument(
                    "the session has " + splitCount() + " splits, and none is number " + index);
        }
        long start = splitStarts.get((int) index).position();
        long end = index + 1 < splitCount() ? splitStarts.get((int) index + 1).position() : rowCount();
        return new Range(start, end - start);
    }

    /** A range that reaches past the last row is cut there. */
    public Range range(long start, long count) {
        if (start < 0 || count < 0) {
            throw TunnelErrors.invalidRowRange();
        }
        long first = Math.min(start, rowCount());
        return new Range(first, Math.min(count, rowCount() - first));
    }

    public void read(Range range, List<Column> wanted, RowSink sink) throws IOException {
        rows.read(range.start(), range.count(), ColumnChoice.asNamed(rows.columns(), Column.namesOf(wanted)), sink);
    }

    @Override
    public long retainedBytes() {
        return rows.retainedBytes();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            rows.close();
        }
    }
}

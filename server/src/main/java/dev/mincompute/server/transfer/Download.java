package dev.mincompute.server.transfer;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.server.warehouse.RowSet;
import dev.mincompute.sql.catalog.Column;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** A download of a partition or of a query's result. Its rows and their order stay as they were when it began. */
public final class Download implements TransferSession {
    private final String id;
    private final RowSet rows;
    private final long rowCount;
    private final List<Column> partitionColumns;
    private final BooleanSupplier sourceModified;
    private final AtomicBoolean holdsRows = new AtomicBoolean(true);

    Download(String id, RowSet rows, long rowCount, List<Column> partitionColumns, BooleanSupplier sourceModified) {
        this.id = id;
        this.rows = rows;
        this.rowCount = rowCount;
        this.partitionColumns = partitionColumns;
        this.sourceModified = sourceModified;
    }

    /** A result stays its job's, or sessions that nobody closes would keep every result for a day. */
    static Download ofResult(String id, RowSet rows, long rowCount) {
        Download download = new Download(id, rows, rowCount, List.of(), () -> false);
        download.holdsRows.set(false);
        return download;
    }

    public String id() {
        return id;
    }

    public long rowCount() {
        return rowCount;
    }

    public List<Column> columns() {
        return rows.columns();
    }

    public List<Column> partitionColumns() {
        return partitionColumns;
    }

    boolean hasLostRows() {
        return rows.isClosed();
    }

    public void checkUnmodified() {
        if (sourceModified.getAsBoolean()) {
            throw TunnelErrors.tableModified("download");
        }
    }

    /** A range that reaches past the last row is cut there. */
    public void read(long start, long count, List<Column> columns, RowSink sink) throws IOException {
        if (start < 0 || start > rowCount || count < 0) {
            throw TunnelErrors.invalidRowRange();
        }
        rows.read(start, Math.min(count, rowCount - start), columns, sink);
    }

    @Override
    public long retainedBytes() {
        return holdsRows.get() ? rows.retainedBytes() : 0;
    }

    @Override
    public void close() {
        if (holdsRows.getAndSet(false)) {
            rows.close();
        }
    }
}

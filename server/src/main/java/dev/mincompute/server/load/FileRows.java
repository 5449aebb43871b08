package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Closer;
import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.transfer.Destination;
import dev.mincompute.sql.catalog.AutoPartition;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.types.TimeText;
import dev.mincompute.sql.types.Values;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file's records as the rows that a {@link Destination} takes. */
final class FileRows implements RowSource, Closeable {
    private static final @Nullable Object[] NO_VALUES = {};

    private final FileRecords records;
    private final CellValues values;
    private final Destination destination;
    private final TableDefinition table;
    private final List<Column> columns;
    private final int dataWidth;
    private final List<String> givenLevels;
    private final Instant now;
    private final Closer closer = Closer.create();

    FileRows(FileRecords records, CellValues values, Destination destination, Instant now) {
        this.records = records;
        this.values = values;
        this.destination = destination;
        this.table = destination.table().definition();
        this.columns = table.allColumns();
        this.dataWidth = table.columns().size();
        this.givenLevels = destination.staticValues().values();
        this.now = now;
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        @Nullable JsonNode[] cells = records.next();
        if (cells == null) {
            return null;
        }
        int width = cells.length - givenLevels.size();
        @Nullable Object[] row = new @Nullable Object[destination.isKeyed() ? width + 2 : width];
        int filled = 0;
        for (int i = 0; i < cells.length; i++) {
            Object value = value(cells[i], i, row);
            if (!isGivenLevel(i)) {
                row[filled++] = value;
            }
        }
        if (destination.isKeyed()) {
            // An upsert of the whole row.
            row[width] = false;
        }
        return row;
    }

    @Override
    public Optional<BatchSource> batches() {
        return records instanceof ParquetRecords parquet && !destination.isKeyed()
                ? Optional.of(closer.register(new ParquetBatches(
                        parquet, table, values.zone(), (cell, position) -> value(cell, position, NO_VALUES))))
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }

    private boolean isGivenLevel(int position) {
        return position >= dataWidth && position < dataWidth + givenLevels.size();
    }

    /** A level that is given is only checked. One that is not may follow from the values before it. */
    private @Nullable Object value(@Nullable JsonNode cell, int position, @Nullable Object[] before) {
        try {
            if (isGivenLevel(position)) {
                checkLevel(cell, givenLevels.get(position - dataWidth));
                return null;
            }
            return position < dataWidth ? data(cell, columns.get(position)) : level(cell, before);
        } catch (LoadException e) {
            throw e.at("column " + columns.get(position).name());
        }
    }

    private @Nullable Object data(@Nullable JsonNode cell, Column column) {
        if (cell == null && table.autoPartition() != null && column.name().equals(AutoPartition.INGESTION_COLUMN)) {
            return Values.ofInstant(now, column.type());
        }
        if (cell == null && column.defaultSql() != null) {
            throw new LoadException("the file leaves it out, and loading a DEFAULT is not supported by MinCompute");
        }
        return values.of(cell, column.type());
    }

    private static void checkLevel(@Nullable JsonNode cell, String given) {
        if (cell != null && !cell.asText().strip().equals(given)) {
            throw new LoadException(
                    LoadException.quoted(cell.asText()) + " is not the partition '" + given + "' being loaded");
        }
    }

    private String level(@Nullable JsonNode cell, @Nullable Object[] data) {
        AutoPartition auto = table.autoPartition();
        if (auto != null) {
            Object time = data[Column.namesOf(columns).indexOf(auto.column())];
            return time == null
                    ? AutoPartition.NULL_PARTITION
                    : auto.partitionOf(TimeText.toLocal(time, ZoneOffset.UTC));
        }
        if (cell == null || cell.isNull()) {
            throw new LoadException("a partition needs a value; put it in the file, or pass --partition");
        }
        return cell.asText().strip();
    }
}

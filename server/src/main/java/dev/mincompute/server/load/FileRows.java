package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Preconditions;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.rows.StoredColumn;
import dev.mincompute.server.transfer.Destination;
import dev.mincompute.server.transfer.PartitionRules;
import dev.mincompute.server.transfer.RowChecks;
import dev.mincompute.server.warehouse.KeyedBatch;
import dev.mincompute.sql.catalog.AutoPartition;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.TimeText;
import dev.mincompute.sql.types.Values;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's records as the rows that a {@link Destination} takes. */
final class FileRows {
    private static final @Nullable Object[] NO_VALUES = {};
    /** Stands in a row for a value that is in its column already. */
    private static final Object STORED = new Object();

    private final FileRecords records;
    private final CellValues values;
    private final PlainCells plain;
    private final Destination destination;
    private final RowChecks checks;
    private final TableDefinition table;
    private final List<Column> columns;
    private final List<DataType> types;
    private final int dataWidth;
    /** The position of the column that an automatic partition follows from, or -1. */
    private final int partitionTime;

    private final List<String> givenLevels;
    private final Instant now;
    private final @Nullable Object[] current;

    FileRows(FileRecords records, CellValues values, Destination destination, Instant now) {
        this.records = records;
        this.values = values;
        this.plain = new PlainCells(values);
        this.destination = destination;
        this.checks = destination.checks(PartitionRules.STRICT);
        this.table = destination.table().definition();
        this.columns = table.allColumns();
        this.types = new ArrayList<>(Column.typesOf(table.writtenColumns(destination.staticValues())));
        if (destination.isKeyed()) {
            // Left NULL, which makes each row an upsert of the whole row.
            types.addAll(KeyedBatch.APPENDED);
        }
        this.dataWidth = table.columns().size();
        AutoPartition auto = table.autoPartition();
        this.partitionTime = auto == null ? -1 : Column.namesOf(columns).indexOf(auto.column());
        this.givenLevels = destination.staticValues().values();
        this.now = now;
        this.current = new Object[types.size()];
    }

    Destination.Batch stage() throws IOException {
        if (records instanceof ParquetRecords parquet && types.size() == dataWidth) {
            try (ParquetBatches batches = new ParquetBatches(
                    parquet, table, values.zone(), (cell, position) -> value(cell, position, NO_VALUES))) {
                return destination.stage(RowSource.of(batches, types), PartitionRules.STRICT);
            }
        }
        try (RowBatches batches = RowBatches.filledBy(this::fill, types)) {
            return destination.stageAdmitted(RowSource.of(batches, types), checks);
        }
    }

    /** Each row is checked as it is read, so that an error can name its place. */
    private boolean fill(StoredColumn[] targets, int row) throws IOException {
        if (!records.next()) {
            return false;
        }
        for (int i = 0; i < dataWidth; i++) {
            boolean stored = i != partitionTime && records.readPlain(i, plain, targets[i], row);
            current[i] = stored ? STORED : value(records.cell(i), i, current);
        }
        int filled = dataWidth;
        for (int i = dataWidth; i < columns.size(); i++) {
            Object level = value(records.cell(i), i, current);
            if (!isGivenLevel(i)) {
                current[filled++] = level;
            }
        }
        Preconditions.checkState(checks.admit(current), "Strict rules drop no row");
        for (int i = 0; i < filled; i++) {
            if (current[i] != STORED) {
                targets[i].set(row, current[i]);
            }
        }
        return true;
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
            Object time = data[partitionTime];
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

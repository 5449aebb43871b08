package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.types.DataType;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** A Parquet file's rows in bulk. A column goes cell by cell only if it cannot go {@linkplain WholeColumn whole}. */
final class ParquetBatches implements BatchSource, Closeable {
    private final ParquetRecords records;
    private final TableDefinition table;
    private final ZoneId zone;
    private final Conversion conversion;
    private @Nullable VectorSchemaRoot batch;

    interface Conversion {
        @Nullable
        Object valueOf(@Nullable JsonNode cell, int column);
    }

    /** Every partition level must be given, since a batch holds the data columns alone. */
    ParquetBatches(ParquetRecords records, TableDefinition table, ZoneId zone, Conversion conversion) {
        this.zone = zone;
        this.records = records;
        this.table = table;
        this.conversion = conversion;
    }

    @Override
    public @Nullable VectorSchemaRoot next() throws IOException {
        close();
        if (!records.nextBatch()) {
            return null;
        }
        List<Column> columns = table.columns();
        VectorSchemaRoot filled =
                VectorSchemaRoot.create(StoredCells.schema(Column.typesOf(columns)), records.memory());
        batch = filled;
        for (int column = 0; column < columns.size(); column++) {
            fill(filled.getVector(column), column, columns.get(column).type());
        }
        for (int level = columns.size(); level < table.allColumns().size(); level++) {
            for (int row = 0; records.vector(level) != null && row < records.batchSize(); row++) {
                value(row, level);
            }
        }
        filled.setRowCount(records.batchSize());
        moveToForbiddenNull(filled);
        return filled;
    }

    @Override
    public void close() {
        if (batch != null) {
            batch.close();
        }
    }

    private void fill(FieldVector target, int column, DataType type) {
        FieldVector source = records.vector(column);
        if (source == null || !new WholeColumn(source, target, type).copy(zone)) {
            RowBatches.load(target, type, records.batchSize(), row -> value(row, column));
        }
    }

    private @Nullable Object value(int row, int column) {
        records.moveTo(row);
        return conversion.valueOf(records.cell(column), column);
    }

    /** The table refuses the batch as a whole, and its error should name the row. */
    private void moveToForbiddenNull(VectorSchemaRoot filled) {
        for (int column = 0; column < table.columns().size(); column++) {
            FieldVector vector = filled.getVector(column);
            if (!table.columns().get(column).nullable() && vector.getNullCount() > 0) {
                records.moveTo(IntStream.range(0, vector.getValueCount())
                        .filter(vector::isNull)
                        .findFirst()
                        .orElseThrow());
                return;
            }
        }
    }
}

package dev.mincompute.server.rows;

import dev.mincompute.sql.types.DataType;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Rows as the warehouse holds them, in vectors that are valid only until the call that was given them returns. */
public record ArrowBatch(VectorSchemaRoot vectors, List<DataType> types) {
    public int rowCount() {
        return vectors.getRowCount();
    }

    public @Nullable Object[] row(int index) {
        @Nullable Object[] row = new @Nullable Object[types.size()];
        for (int column = 0; column < row.length; column++) {
            row[column] = value(index, column);
        }
        return row;
    }

    public @Nullable Object value(int row, int column) {
        return StoredCells.CELLS.valueAt(vectors.getVector(column), row, types.get(column));
    }
}

package dev.mincompute.server.rows;

import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Makes batches of rows that come one at a time. */
public final class RowBatches implements BatchSource, AutoCloseable {
    private static final int MOST_ROWS = 8192;
    private static final long MOST_BYTES = 8L << 20;
    private static final long FIRST_ALLOCATION_BYTES = 128L << 10;

    private final RowSource rows;
    private final DataType[] types;

    private final VectorSchemaRoot batch;
    private long allocated;
    private boolean ended;

    public RowBatches(RowSource rows, List<DataType> types, BufferAllocator parent) {
        this.rows = rows;
        this.types = types.toArray(DataType[]::new);
        // The allocator's own count would fall whenever another thread frees earlier batches.
        BufferAllocator memory = parent.newChildAllocator(
                "rows",
                new AllocationListener() {
                    @Override
                    public void onAllocation(long bytes) {
                        allocated += bytes;
                    }
                },
                0,
                Long.MAX_VALUE);
        this.batch = VectorSchemaRoot.create(StoredCells.schema(types), memory);
    }

    public interface Use<T> {
        T of(BatchSource batches) throws IOException;
    }

    /** Uses the source's own batches if it has any, and else makes them. */
    public static <T> T use(RowSource rows, List<DataType> types, Use<T> use) throws IOException {
        Optional<BatchSource> own = rows.batches();
        if (own.isPresent()) {
            return use.of(own.get());
        }
        try (RowBatches made = new RowBatches(rows, types, new RootAllocator())) {
            return use.of(made);
        }
    }

    @Override
    public @Nullable VectorSchemaRoot next() throws IOException {
        // The caller may have retained the last batch's buffers, so they are not reused.
        batch.clear();
        FieldVector[] vectors = batch.getFieldVectors().toArray(FieldVector[]::new);
        long first = allocated;
        int count = 0;
        while (!ended
                && count < MOST_ROWS
                && allocated - first < MOST_BYTES + FIRST_ALLOCATION_BYTES * vectors.length) {
            @Nullable Object[] row = rows.next();
            if (row == null) {
                ended = true;
            } else {
                for (int column = 0; column < row.length; column++) {
                    StoredCells.CELLS.put(vectors[column], count, row[column], types[column]);
                }
                count++;
            }
        }
        batch.setRowCount(count);
        return count == 0 ? null : batch;
    }

    @Override
    public void close() {
        batch.close();
    }
}

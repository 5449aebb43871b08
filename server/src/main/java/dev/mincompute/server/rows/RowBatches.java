package dev.mincompute.server.rows;

import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Makes batches of rows that come one at a time. */
public final class RowBatches implements BatchSource, AutoCloseable {
    private static final int MOST_ROWS = 8192;
    private static final int FIRST_ROWS = 64;
    /** A batch is gathered on the heap, and a thousand blocks may be open. */
    private static final long MOST_BYTES = 1 << 20;
    /** Each vector of a batch has a cost of its own, so the batches of a wide table are larger. */
    private static final long BYTES_PER_VECTOR = 8 << 10;

    private final Filler filler;
    private final VectorSchemaRoot batch;
    private final StoredColumn[] columns;
    private final long mostBytes;
    private long allocated;
    private int room;
    private boolean ended;

    public interface Filler {
        /** Sets the next row's values. False, with none set, after the last row. */
        boolean fill(StoredColumn[] columns, int row) throws IOException;
    }

    public interface Use<T> {
        T of(BatchSource batches) throws IOException;
    }

    public RowBatches(RowSource rows, List<DataType> types, BufferAllocator parent) {
        this((columns, row) -> fill(columns, row, rows.next()), types, parent);
    }

    private RowBatches(Filler filler, List<DataType> types, BufferAllocator parent) {
        this.filler = filler;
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
        this.columns = new StoredColumn[types.size()];
        Arrays.setAll(columns, i -> new StoredColumn(types.get(i), batch.getVector(i)));
        this.mostBytes = Math.max(
                MOST_BYTES, BYTES_PER_VECTOR * vectors(batch.getSchema().getFields()));
    }

    public static RowBatches filledBy(Filler filler, List<DataType> types) {
        return new RowBatches(filler, types, new RootAllocator());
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
        for (StoredColumn column : columns) {
            column.start();
        }
        allocated = 0;
        int count = 0;
        while (!ended && count < MOST_ROWS && bytesOf(count) < mostBytes) {
            if (count == room) {
                grow();
            }
            ended = !filler.fill(columns, count);
            count += ended ? 0 : 1;
        }
        if (count == 0) {
            return null;
        }
        for (StoredColumn column : columns) {
            column.finish(count);
        }
        batch.setRowCount(count);
        return batch;
    }

    @Override
    public void close() {
        batch.close();
    }

    private static boolean fill(StoredColumn[] columns, int row, @Nullable Object @Nullable [] values) {
        if (values == null) {
            return false;
        }
        for (int column = 0; column < values.length; column++) {
            columns[column].set(row, values[column]);
        }
        return true;
    }

    private static int vectors(List<Field> fields) {
        return fields.stream()
                .mapToInt(field -> 1 + vectors(field.getChildren()))
                .sum();
    }

    private long bytesOf(int rows) {
        long bytes = allocated + (long) rows * Long.BYTES * columns.length;
        for (StoredColumn column : columns) {
            bytes += column.textBytes();
        }
        return bytes;
    }

    private void grow() {
        room = Math.max(FIRST_ROWS, 2 * room);
        for (StoredColumn column : columns) {
            column.grow(room);
        }
    }
}

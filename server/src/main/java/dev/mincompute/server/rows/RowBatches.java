package dev.mincompute.server.rows;

import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Makes batches of rows that come one at a time. */
public final class RowBatches implements BatchSource, AutoCloseable {
    private static final int MOST_ROWS = 8192;
    /** A batch is gathered on the heap, and a thousand blocks may be open. */
    private static final long MOST_BYTES = 1 << 20;
    /** Each vector of a batch has a cost of its own, so the batches of a wide table are larger. */
    private static final long BYTES_PER_COLUMN = 8 << 10;

    private final Filler filler;
    private final VectorSchemaRoot batch;
    private final StoredColumn[] columns;
    private boolean ended;

    public interface Filler {
        /** Sets the next row's values. False, with none set, after the last row. */
        boolean fill(StoredColumn[] columns, int row) throws IOException;
    }

    public interface Use<T> {
        T of(BatchSource batches) throws IOException;
    }

    public RowBatches(RowSource rows, List<DataType> types, BufferAllocator memory) {
        this((columns, row) -> fill(columns, row, rows.next()), types, memory);
    }

    private RowBatches(Filler filler, List<DataType> types, BufferAllocator memory) {
        this.filler = filler;
        this.batch = VectorSchemaRoot.create(StoredCells.schema(types), memory);
        this.columns = types.stream().map(StoredColumn::new).toArray(StoredColumn[]::new);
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

    /** Loads a vector with one or more values, of which only a batch's worth is on the heap at a time. */
    public static void load(FieldVector target, DataType type, int rows, IntFunction<@Nullable Object> value) {
        PrimitiveIterator.OfInt positions = IntStream.range(0, rows).iterator();
        RowSource values = () -> positions.hasNext() ? new @Nullable Object[] {value.apply(positions.nextInt())} : null;
        List<ArrowRecordBatch> parts = new ArrayList<>();
        try (RowBatches batches = new RowBatches(values, List.of(type), target.getAllocator())) {
            for (VectorSchemaRoot part; (part = batches.next()) != null; ) {
                parts.add(new VectorUnloader(part).getRecordBatch());
            }
            try (ArrowRecordBatch all = BatchJoin.of(parts, batches.batch.getSchema(), target.getAllocator())) {
                new VectorLoader(VectorSchemaRoot.of(target)).load(all);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            parts.forEach(ArrowRecordBatch::close);
        }
    }

    @Override
    public @Nullable VectorSchemaRoot next() throws IOException {
        // The caller may have retained the last batch's buffers, so they are not reused.
        batch.clear();
        long mostBytes = Math.max(MOST_BYTES, BYTES_PER_COLUMN * columns.length);
        int count = 0;
        while (!ended && count < MOST_ROWS && bytesOf(count) < mostBytes) {
            ended = !filler.fill(columns, count);
            count += ended ? 0 : 1;
        }
        if (count == 0) {
            return null;
        }
        for (int i = 0; i < columns.length; i++) {
            columns[i].moveTo(batch.getVector(i), count);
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

    private long bytesOf(int rows) {
        long bytes = 0;
        for (StoredColumn column : columns) {
            bytes += column.bytes(rows);
        }
        return bytes;
    }
}

package dev.mincompute.server.codec;

import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Decodes a {@link RecordFormat record stream} into the warehouse's vectors. It reports the end only after the footer has been verified. */
public final class RecordReader implements RowDecoder {
    private static final int MOST_ROWS = 8192;
    private static final int FIRST_ROWS = 64;

    /** A batch is gathered on the heap, and a thousand blocks may be open. */
    private static final long MOST_BYTES = 1 << 20;

    /** Each vector of a batch has a cost of its own, so the batches of a wide table are larger. */
    private static final long BYTES_PER_COLUMN = 8 << 10;

    private final RecordInput input;
    private final VectorSchemaRoot batch;
    private final DecodedColumn[] columns;
    private final RowSource rows;
    private int room;
    private boolean ended;

    public RecordReader(InputStream source, List<DataType> types, long maxCellBytes) {
        this.input = new RecordInput(source, types, maxCellBytes);
        this.batch = VectorSchemaRoot.create(StoredCells.schema(types), new RootAllocator());
        this.columns = new DecodedColumn[types.size()];
        Arrays.setAll(columns, i -> new DecodedColumn(types.get(i), batch.getVector(i), input));
        this.rows = RowSource.of(this::nextBatch, types);
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        return rows.next();
    }

    @Override
    public Optional<BatchSource> batches() {
        return rows.batches();
    }

    @Override
    public void close() {
        batch.close();
    }

    private @Nullable VectorSchemaRoot nextBatch() throws IOException {
        // The caller may have retained the last batch's buffers, so they are not reused.
        batch.clear();
        long mostWeight = input.weight() + Math.max(MOST_BYTES, BYTES_PER_COLUMN * columns.length);
        long rowBytes = (long) Long.BYTES * columns.length;
        int count = 0;
        while (!ended && count < MOST_ROWS && input.weight() + count * rowBytes < mostWeight) {
            if (count == room) {
                grow();
            }
            ended = !readRecord(count);
            count += ended ? 0 : 1;
        }
        if (count == 0) {
            return null;
        }
        for (DecodedColumn column : columns) {
            column.finish(count);
        }
        batch.setRowCount(count);
        return batch;
    }

    private boolean readRecord(int row) throws IOException {
        int field;
        while ((field = input.nextField()) >= 0) {
            columns[field].read(row);
        }
        return field == RecordInput.END_OF_RECORD;
    }

    private void grow() {
        room = Math.max(FIRST_ROWS, 2 * room);
        for (DecodedColumn column : columns) {
            column.grow(room);
        }
    }
}

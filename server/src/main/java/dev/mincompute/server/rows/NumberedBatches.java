package dev.mincompute.server.rows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.jspecify.annotations.Nullable;

/** The same batches with one more column, in which the rows are numbered. */
public final class NumberedBatches implements BatchSource, AutoCloseable {
    private final BatchSource source;
    private long next;
    private @Nullable BigIntVector numbers;

    public NumberedBatches(BatchSource source, long first) {
        this.source = source;
        this.next = first;
    }

    @Override
    public @Nullable VectorSchemaRoot next() throws IOException {
        close();
        VectorSchemaRoot batch = source.next();
        if (batch == null) {
            return null;
        }
        List<FieldVector> vectors = new ArrayList<>(batch.getFieldVectors());
        BigIntVector column = new BigIntVector("number", vectors.get(0).getAllocator());
        numbers = column;
        long[] values = new long[batch.getRowCount()];
        for (int row = 0; row < values.length; row++) {
            values[row] = next + row;
        }
        next += values.length;
        try (ArrowBuf buffer = HeapCopies.buffer(values, values.length, column.getAllocator())) {
            column.loadFieldBuffers(
                    new ArrowFieldNode(values.length, 0),
                    List.of(column.getAllocator().getEmpty(), buffer));
        }
        vectors.add(column);
        return new VectorSchemaRoot(vectors);
    }

    @Override
    public void close() {
        if (numbers != null) {
            numbers.close();
        }
    }
}

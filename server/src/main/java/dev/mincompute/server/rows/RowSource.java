package dev.mincompute.server.rows;

import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Rows that are pulled one at a time. */
public interface RowSource {
    /** The next row, or null after the last. The caller must not keep the array. */
    @Nullable
    Object @Nullable [] next() throws IOException;

    /** The same rows in bulk, if that spares work. The caller takes them in one way or the other. */
    default Optional<BatchSource> batches() {
        return Optional.empty();
    }

    /** The same rows, also in bulk. The observer is told how many pass. */
    default RowSource counting(LongConsumer observer) {
        RowSource rows = this;
        return new RowSource() {
            @Override
            public @Nullable Object @Nullable [] next() throws IOException {
                @Nullable Object[] row = rows.next();
                if (row != null) {
                    observer.accept(1);
                }
                return row;
            }

            @Override
            public Optional<BatchSource> batches() {
                return rows.batches().map(batches -> batches.peek(batch -> observer.accept(batch.getRowCount())));
            }
        };
    }

    default RowSource map(UnaryOperator<@Nullable Object[]> change) {
        return () -> {
            @Nullable Object[] row = next();
            return row == null ? null : change.apply(row);
        };
    }

    /** Reads and drops this many rows, and gives the rest. */
    default RowSource skip(long rows) throws IOException {
        for (long skipped = 0; skipped < rows; skipped++) {
            if (next() == null) {
                return () -> null;
            }
        }
        return this;
    }

    /** The rows of batches, which can be had in bulk until the first is taken. */
    static RowSource of(BatchSource source, List<DataType> types) {
        return new RowSource() {
            private @Nullable ArrowBatch batch;
            private int index;

            @Override
            public @Nullable Object @Nullable [] next() throws IOException {
                if (batch == null || index == batch.rowCount()) {
                    VectorSchemaRoot vectors = source.next();
                    batch = vectors == null ? null : new ArrowBatch(vectors, types);
                    index = 0;
                }
                return batch == null ? null : batch.row(index++);
            }

            @Override
            public Optional<BatchSource> batches() {
                return batch == null ? Optional.of(source) : Optional.empty();
            }
        };
    }

    static RowSource of(Iterator<@Nullable Object[]> rows) {
        return () -> rows.hasNext() ? rows.next() : null;
    }
}

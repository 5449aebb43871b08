package dev.mincompute.server.rows;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Takes rows one at a time. It may keep each array. */
public interface RowSink {
    void accept(@Nullable Object[] row) throws IOException;

    /** The rows that it would like in one batch. It must take any number. */
    default int batchRows() {
        return 8192;
    }

    /** Whether it mostly passes vectors on as they are, and so leaves a processor free. */
    default boolean passesVectorsOn() {
        return false;
    }

    /** A sink that works on vectors may save itself the rows. */
    default void acceptAll(ArrowBatch batch) throws IOException {
        for (int index = 0; index < batch.rowCount(); index++) {
            accept(batch.row(index));
        }
    }
}

package dev.mincompute.server.warehouse;

import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.duckdb.DuckDBConnection;

/** Batches that one statement of a connection can read, once, as the view {@link #NAME}. */
final class OfferedBatches implements AutoCloseable {
    static final String NAME = "incoming";

    private final ArrowArrayStream stream;

    /** They take the place of any that were offered before. */
    OfferedBatches(GatheredBatches batches, DuckDBConnection connection) {
        stream = ArrowArrayStream.allocateNew(batches.memory());
        try {
            Data.exportArrayStream(batches.memory(), batches, stream);
            connection.registerArrowStream(NAME, stream);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        // DuckDB takes the stream over only when it starts to read.
        if (stream.snapshot().release != 0) {
            stream.release();
        }
        stream.close();
    }
}

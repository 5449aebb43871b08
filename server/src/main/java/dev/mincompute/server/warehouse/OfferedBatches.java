package dev.mincompute.server.warehouse;

import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Batches that one statement of a connection can read, once, as the view {@link #NAME}. */
final class OfferedBatches implements AutoCloseable {
    static final String NAME = "incoming";

    private final GatheredBatches batches;
    private final DuckDBConnection connection;
    private @Nullable ArrowArrayStream stream;

    /** They take the place of any that were offered before. The caller keeps them, and closes them after this. */
    OfferedBatches(GatheredBatches batches, DuckDBConnection connection) {
        this.batches = batches;
        this.connection = connection;
        open();
    }

    /** Offers them anew after a statement that failed, which may have read some. Does nothing once closed. */
    void rewind() {
        if (stream != null) {
            close();
            open();
        }
    }

    private void open() {
        ArrowArrayStream fresh = ArrowArrayStream.allocateNew(batches.memory());
        stream = fresh;
        try {
            Data.exportArrayStream(batches.memory(), batches.share(), fresh);
            connection.registerArrowStream(NAME, fresh);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        if (stream == null) {
            return;
        }
        // DuckDB takes the stream over only when it starts to read.
        if (stream.snapshot().release != 0) {
            stream.release();
        }
        stream.close();
        stream = null;
    }
}

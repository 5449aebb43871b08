package dev.mincompute.server.warehouse;

import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.server.rows.Background;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/**
 * Has DuckDB export windows of rows on another thread, while the sink is given each batch that is ready. Only between two
 * windows does the export wait for the sink.
 */
final class ReadAhead {
    private ReadAhead() {}

    /**
     * Arrow's vectors cost as much for each batch as a few thousand rows do, so the sink is given up to the most rows at
     * once. The session is left streaming its results, and is no longer in use when this returns.
     */
    static void run(Session session, Iterator<String> windows, int mostRows, List<DataType> types, RowSink sink)
            throws IOException {
        int batchRows = Math.max(1, mostRows / sink.batchRows()) * sink.batchRows();
        try (ExportedRows rows = new ExportedRows()) {
            Future<?> export = Background.start("read-ahead", () -> export(session, windows, batchRows, rows));
            try {
                send(rows, types, sink, session.database().allocator());
            } finally {
                rows.end();
                Background.awaitEnd(export);
            }
            Background.await(export);
        }
    }

    private static ExportedRows export(Session session, Iterator<String> windows, int batchRows, ExportedRows rows) {
        try {
            session.streamResults();
            while (windows.hasNext() && rows.awaitRoom()) {
                session.export(windows.next(), batchRows, rows::add);
            }
            return rows;
        } finally {
            rows.end();
        }
    }

    private static void send(ExportedRows rows, List<DataType> types, RowSink sink, BufferAllocator memory)
            throws IOException {
        for (ExportedRows.Batch batch = rows.take(); batch != null; batch = rows.take()) {
            try (ArrowRecordBatch buffers = batch.buffers();
                    VectorSchemaRoot vectors = VectorSchemaRoot.create(batch.schema(), memory)) {
                new VectorLoader(vectors).load(buffers);
                sink.acceptAll(new ArrowBatch(vectors, types));
            }
        }
    }
}

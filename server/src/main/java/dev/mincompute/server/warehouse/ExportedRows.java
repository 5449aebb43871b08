package dev.mincompute.server.warehouse;

import com.google.common.util.concurrent.Monitor;
import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Batches on their way from the thread that exports them to the one that sends them. Adding one never waits. */
final class ExportedRows implements AutoCloseable {
    private static final long MOST_BYTES_BEFORE_NEXT_WINDOW = 16L << 20;

    private final Queue<Batch> batches = new ArrayDeque<>();
    private long bytes;
    private boolean ended;
    private final Monitor monitor = new Monitor();
    private final Monitor.Guard hasRoom = monitor.newGuard(() -> ended || bytes <= MOST_BYTES_BEFORE_NEXT_WINDOW);
    private final Monitor.Guard hasNews = monitor.newGuard(() -> ended || !batches.isEmpty());

    record Batch(Schema schema, ArrowRecordBatch buffers) {}

    void add(VectorSchemaRoot vectors) {
        Batch batch = new Batch(vectors.getSchema(), new VectorUnloader(vectors).getRecordBatch());
        monitor.enter();
        try {
            batches.add(batch);
            bytes += batch.buffers().computeBodyLength();
        } finally {
            monitor.leave();
        }
    }

    /** Waits until few bytes are left to send, and tells whether more are wanted. */
    boolean awaitRoom() {
        monitor.enterWhenUninterruptibly(hasRoom);
        try {
            return !ended;
        } finally {
            monitor.leave();
        }
    }

    /** Waits for a batch, whose buffers the caller closes; null after the last. */
    @Nullable
    Batch take() {
        monitor.enterWhenUninterruptibly(hasNews);
        try {
            Batch batch = batches.poll();
            bytes -= batch == null ? 0 : batch.buffers().computeBodyLength();
            return batch;
        } finally {
            monitor.leave();
        }
    }

    /** Either side may say that no more windows follow. */
    void end() {
        monitor.enter();
        try {
            ended = true;
        } finally {
            monitor.leave();
        }
    }

    /** Once nothing is added any more. */
    @Override
    public void close() {
        batches.forEach(batch -> batch.buffers().close());
        batches.clear();
    }
}

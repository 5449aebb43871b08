package dev.mincompute.server.warehouse;

import com.google.common.collect.Streams;
import dev.mincompute.server.rows.BatchJoin;
import dev.mincompute.server.rows.BatchSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Enough batches for one INSERT, as the stream that DuckDB imports. DuckDB stores each batch of a stream apart, and then
 * copies together those that fill no row group, which triples its work. So they are {@linkplain #join joined} first.
 */
final class GatheredBatches extends ArrowReader {
    static final int GROUP_ROWS = 122_880;

    /** With one row group, the thread that runs the statement would often spin while another stored it. */
    private static final int MOST_ROWS = 2 * GROUP_ROWS;

    private static final long MOST_BYTES = 32L << 20;
    /** Even a batch of one row holds its buffers' objects on the heap. */
    private static final int MOST_BUFFERS = 32_768;

    private final Schema schema;
    private final Queue<ArrowRecordBatch> batches = new ArrayDeque<>();
    private long rows;
    private long bytes;
    private int buffers;

    private GatheredBatches(BufferAllocator memory, Schema schema) {
        super(memory);
        this.schema = schema;
    }

    /** A copy of all these as one batch. */
    static GatheredBatches concat(List<GatheredBatches> parts) {
        GatheredBatches all = new GatheredBatches(new RootAllocator(), parts.get(0).schema);
        all.add(BatchJoin.of(
                parts.stream().flatMap(part -> part.batches.stream()).toList(), all.schema, all.allocator));
        return all;
    }

    /** The same batches, which are read and closed on their own. */
    GatheredBatches share() {
        GatheredBatches same = new GatheredBatches(allocator, schema);
        batches.forEach(batch -> same.add(BatchJoin.share(batch)));
        return same;
    }

    /** With what their buffers' objects take on the heap. */
    long heldBytes() {
        return bytes + buffers * (MOST_BYTES / MOST_BUFFERS);
    }

    /** Null if the source has no more. */
    static @Nullable GatheredBatches from(BatchSource source) throws IOException {
        VectorSchemaRoot batch = source.next();
        if (batch == null) {
            return null;
        }
        GatheredBatches gathered =
                new GatheredBatches(batch.getVector(0).getAllocator(), byPosition(batch.getSchema()));
        try {
            while (batch != null) {
                gathered.add(new VectorUnloader(batch).getRecordBatch());
                batch = gathered.isFull() ? null : source.next();
            }
            return gathered;
        } catch (IOException | RuntimeException e) {
            gathered.close();
            throw e;
        }
    }

    /** If it is not, the source has ended. */
    boolean isFull() {
        return rows >= MOST_ROWS || bytes >= MOST_BYTES || buffers >= MOST_BUFFERS;
    }

    /** Leaves one batch for each row group. */
    void join() {
        for (int left = batches.size(); left > 0; ) {
            List<ArrowRecordBatch> group = takeGroup(left);
            left -= group.size();
            try {
                // The source's own allocator may have a limit.
                batches.add(
                        group.size() == 1
                                ? BatchJoin.share(group.get(0))
                                : BatchJoin.of(group, schema, allocator.getRoot()));
            } finally {
                group.forEach(ArrowRecordBatch::close);
            }
        }
    }

    BufferAllocator memory() {
        return allocator;
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        if (batches.isEmpty()) {
            return false;
        }
        prepareLoadNextBatch();
        loadRecordBatch(batches.remove());
        return true;
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    public void close() {
        try {
            super.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected void closeReadSource() {
        batches.forEach(ArrowRecordBatch::close);
        batches.clear();
    }

    @Override
    protected Schema readSchema() {
        return schema;
    }

    /** A batch that is large by itself is not copied. */
    private List<ArrowRecordBatch> takeGroup(int most) {
        List<ArrowRecordBatch> group = new ArrayList<>();
        long groupRows = 0;
        do {
            groupRows += batches.element().getLength();
            group.add(batches.remove());
        } while (group.size() < most
                && groupRows < GROUP_ROWS
                && !isLarge(group.get(0))
                && !isLarge(batches.element()));
        return group;
    }

    /** Statements name the columns {@code c0}, {@code c1}…. */
    private static Schema byPosition(Schema schema) {
        return new Schema(Streams.mapWithIndex(
                        schema.getFields().stream(),
                        (field, i) -> new Field("c" + i, field.getFieldType(), field.getChildren()))
                .toList());
    }

    private static boolean isLarge(ArrowRecordBatch batch) {
        return batch.getLength() >= GROUP_ROWS || batch.computeBodyLength() >= MOST_BYTES / 2;
    }

    private void add(ArrowRecordBatch retained) {
        batches.add(retained);
        rows += retained.getLength();
        bytes += retained.computeBodyLength();
        buffers += retained.getBuffers().size();
    }
}

package dev.mincompute.server.codec;

import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Encodes rows as Arrow record batches. None is ever empty, since the Java SDK throws on such a one. */
public final class ArrowRowWriter implements RowEncoder {
    private static final int TUNNEL_BATCH_ROWS = 8192;
    /** Fewer rows than this are gathered with others, so that a table of small files is not sent in tiny batches. */
    private static final int FEWEST_ROWS_PASSED_ON = 1024;

    private static final long MAX_BATCH_BYTES = 16L << 20;

    private final BufferAllocator memory = new RootAllocator();
    private final ArrowWireCells cells = new ArrowWireCells(Long.MAX_VALUE);
    private final GatheringChannel output;
    private final @Nullable ChecksummedOutput chunks;
    private final WriteChannel channel;
    private final List<DataType> types;
    private final Schema schema;
    private final VectorSchemaRoot batch;
    private final DownloadConversion conversion;
    private final BatchSize most;
    private int rows;
    private long bytes;

    /** A batch ends when it reaches either bound. */
    public record BatchSize(long rows, long bytes) {
        public static final BatchSize DEFAULT = new BatchSize(4096, MAX_BATCH_BYTES);

        /** A bound that is not positive is the default. */
        public static BatchSize of(long rows, long bytes) {
            return new BatchSize(
                    rows > 0 ? Math.min(rows, 1 << 20) : DEFAULT.rows(),
                    bytes > 0 ? Math.min(bytes, MAX_BATCH_BYTES) : MAX_BATCH_BYTES);
        }
    }

    private ArrowRowWriter(OutputStream target, boolean inChunks, Schema schema, List<Column> columns, BatchSize most)
            throws IOException {
        this.output = new GatheringChannel(target, memory);
        this.chunks = inChunks ? new ChecksummedOutput(output) : null;
        this.channel = new WriteChannel(chunks != null ? chunks : output);
        this.types = Column.typesOf(columns);
        this.schema = schema;
        this.batch = VectorSchemaRoot.create(schema, memory);
        this.conversion = new DownloadConversion(schema, types, memory);
        this.most = most;
    }

    /** Tunnel's form: batches alone, in {@link ChecksummedOutput checksummed chunks}. */
    public static ArrowRowWriter tunnel(OutputStream target, List<Column> columns, ArrowMapping mapping)
            throws IOException {
        return new ArrowRowWriter(target, true, mapping.schema(columns), columns, BatchSize.of(TUNNEL_BATCH_ROWS, 0));
    }

    /** The standard stream: schema, batches, end marker. */
    public static ArrowRowWriter stream(OutputStream target, List<Column> columns, ArrowMapping mapping, BatchSize most)
            throws IOException {
        ArrowRowWriter writer = new ArrowRowWriter(target, false, mapping.schema(columns), columns, most);
        try {
            MessageSerializer.serialize(writer.channel, writer.schema);
            return writer;
        } catch (IOException | RuntimeException e) {
            writer.close();
            throw e;
        }
    }

    @Override
    public void accept(@Nullable Object[] row) throws IOException {
        for (int column = 0; column < row.length; column++) {
            cells.put(batch.getVector(column), rows, row[column], types.get(column));
        }
        rows++;
        bytes += cells.takeBytesPut() + (long) Long.BYTES * row.length;
        if (rows >= most.rows() || bytes >= most.bytes()) {
            writeGathered();
        }
    }

    @Override
    public int batchRows() {
        return (int) most.rows();
    }

    @Override
    public boolean passesVectorsOn() {
        return true;
    }

    @Override
    public void acceptAll(ArrowBatch source) throws IOException {
        int count = source.rowCount();
        // Tunnel ends a batch with each file, as PyODPS's tests expect of the service.
        if (chunks == null && count < FEWEST_ROWS_PASSED_ON) {
            RowEncoder.super.acceptAll(source);
            return;
        }
        try (ArrowRecordBatch converted = conversion.convert(source.vectors(), count)) {
            BatchSlice.Whole whole = BatchSlice.Whole.of(converted, schema);
            for (int start = 0; start < count; start += batchRows()) {
                int end = Math.min(count, start + batchRows());
                BatchSlice slice = new BatchSlice(whole, start, end - start);
                if (slice.bodyBytes() <= most.bytes()) {
                    writeGathered();
                    slice.writeTo(channel);
                    continue;
                }
                for (int row = start; row < end; row++) {
                    accept(source.row(row));
                }
            }
        }
    }

    @Override
    public void finish() throws IOException {
        writeGathered();
        if (chunks != null) {
            chunks.finish();
        } else {
            ArrowStreamWriter.writeEndOfStream(channel, IpcOption.DEFAULT);
        }
        output.flush();
    }

    @Override
    public void close() {
        output.close();
        conversion.close();
        batch.close();
        memory.close();
    }

    private void writeGathered() throws IOException {
        if (rows == 0) {
            return;
        }
        batch.setRowCount(rows);
        try (ArrowRecordBatch buffers = new VectorUnloader(batch).getRecordBatch()) {
            MessageSerializer.serialize(channel, buffers);
        }
        batch.getFieldVectors().forEach(FieldVector::reset);
        cells.takeBytesPut();
        rows = 0;
        bytes = 0;
    }
}

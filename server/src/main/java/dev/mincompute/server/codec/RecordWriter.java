package dev.mincompute.server.codec;

import com.google.common.primitives.Ints;
import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Encodes a {@link RecordFormat record stream}. Only {@link #finish} writes the footer that marks it as complete. */
public final class RecordWriter implements RowEncoder {
    /** These bound what a batch takes on the heap. */
    private static final int MOST_CELLS = 1 << 19;

    private static final int MOST_TEXT_BYTES = 16 << 20;

    private final RecordOutput output;
    private final List<DataType> types;
    private final Supplier<Optional<String>> metrics;

    /** The metrics, if there are any once the rows have been written, are JSON that goes into the footer. */
    public RecordWriter(OutputStream target, List<DataType> types, Supplier<Optional<String>> metrics) {
        this.output = new RecordOutput(target, types);
        this.types = types;
        this.metrics = metrics;
    }

    @Override
    public void accept(@Nullable Object[] row) throws IOException {
        for (int column = 0; column < row.length; column++) {
            Object value = row[column];
            if (value != null) {
                output.startField(column);
                output.writeValue(value, types.get(column));
            }
        }
        output.endRecord();
    }

    @Override
    public int batchRows() {
        return Ints.constrainToRange(MOST_CELLS / Math.max(1, types.size()), 1, RowEncoder.super.batchRows());
    }

    @Override
    public void acceptAll(ArrowBatch batch) throws IOException {
        EncodedColumn[] columns = new EncodedColumn[types.size()];
        Arrays.setAll(
                columns,
                i -> new EncodedColumn(
                        types.get(i), batch.vectors().getVector(i), MOST_TEXT_BYTES / columns.length, output));
        for (int row = 0, count = batch.rowCount(); row < count; row++) {
            writeRecord(columns, row);
        }
    }

    @Override
    public void finish() throws IOException {
        output.endStream(metrics.get());
    }

    /** Before the first row of a direct download. */
    public void writeSchema(String json) throws IOException {
        output.writeDocument(json, RecordFormat.END_OF_SCHEMA);
    }

    private void writeRecord(EncodedColumn[] columns, int row) throws IOException {
        for (int column = 0; column < columns.length; column++) {
            if (columns[column].has(row)) {
                output.startField(column);
                columns[column].write(row);
            }
        }
        output.endRecord();
    }
}

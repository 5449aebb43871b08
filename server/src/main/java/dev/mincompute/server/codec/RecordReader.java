package dev.mincompute.server.codec;

import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.rows.StoredColumn;
import dev.mincompute.server.rows.Utf8Bytes;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decodes a {@link RecordFormat record stream} into the warehouse's vectors. It reports the end only after the footer has been verified. */
public final class RecordReader implements RowDecoder {
    private final RecordInput input;
    private final RowBatches batches;
    private final RowSource rows;

    public RecordReader(InputStream source, List<DataType> types, long maxCellBytes) {
        this.input = new RecordInput(source, types, maxCellBytes);
        this.batches = RowBatches.filledBy(this::readRecord, types);
        this.rows = RowSource.of(batches, types);
    }

    @Override
    public @Nullable Object @Nullable [] next() throws IOException {
        return rows.next();
    }

    @Override
    public Optional<BatchSource> batches() {
        return rows.batches();
    }

    @Override
    public void close() {
        batches.close();
    }

    private boolean readRecord(StoredColumn[] columns, int row) throws IOException {
        int field;
        while ((field = input.nextField()) >= 0) {
            read(columns[field], row);
        }
        return field == RecordInput.END_OF_RECORD;
    }

    /** Most scalars never become objects. */
    private void read(StoredColumn column, int row) throws IOException {
        DataType type = column.type();
        switch (type.kind()) {
            case BOOLEAN -> column.setNumber(row, input.readBoolean() ? 1 : 0);
            case TINYINT, SMALLINT, INT, BIGINT ->
                column.setNumber(row, UploadedValues.integer(input.readLong(), type));
            case FLOAT -> column.setNumber(row, input.readFloatBits());
            case DOUBLE -> column.setNumber(row, input.readDoubleBits());
            case DATE -> column.setNumber(row, UploadedValues.epochDay(input.readLong()));
            case DATETIME -> column.setNumber(row, UploadedValues.epochMillis(input.readLong()) * 1000);
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                long seconds = input.readLong();
                int nanos = input.readNanos();
                column.setTimestamp(row, UploadedValues.epochSecond(seconds, type), nanos);
            }
            case DECIMAL -> readDecimal(column, row);
            case STRING, VARCHAR, CHAR, JSON, BINARY -> readText(column, row);
            default -> column.set(row, input.readValue(type));
        }
    }

    private void readDecimal(StoredColumn column, int row) throws IOException {
        int length = input.readRun();
        if (!column.setDecimal(row, input.buffer(), input.start(), length)) {
            column.set(row, input.decimalOfRun(length, column.type()));
        }
    }

    private void readText(StoredColumn column, int row) throws IOException {
        int length = input.readRun();
        if (column.type().is(Kind.BINARY)
                || (column.keepsText(length)
                        && Utf8Bytes.arePlain(input.buffer(), input.start(), input.start() + length))) {
            column.setBytes(row, input.buffer(), input.start(), length);
        } else {
            column.set(row, input.textOfRun(length, column.type()));
        }
    }
}

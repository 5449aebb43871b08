package dev.mincompute.server.codec;

import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.types.DataType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Encodes and decodes whole streams in memory. */
final class Wire {
    static final long MAX_CELL_BYTES = 1000;
    private static final ArrowMapping TUNNEL = ArrowMapping.tableTunnel(false);

    private Wire() {}

    enum Format {
        RECORD,
        /** Records, from the warehouse's vectors. */
        RECORD_IN_BULK,
        ARROW,
        ARROW_STREAM,
        /** Vectors that are cut into batches of seven rows. */
        ARROW_STREAM_IN_BULK,
        /** Tunnel's Arrow, from and to the warehouse's vectors. */
        ARROW_IN_BULK;

        byte[] encode(List<DataType> types, List<List<Object>> rows) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (RowEncoder encoder = switch (this) {
                case RECORD, RECORD_IN_BULK -> new RecordWriter(bytes, types, Optional::empty);
                case ARROW, ARROW_IN_BULK -> ArrowRowWriter.tunnel(bytes, columns(types), TUNNEL);
                case ARROW_STREAM, ARROW_STREAM_IN_BULK ->
                    ArrowRowWriter.stream(bytes, columns(types), TUNNEL, ArrowRowWriter.BatchSize.of(7, 0));
            }) {
                if (name().endsWith("_IN_BULK")) {
                    try (RowBatches batches = new RowBatches(
                            RowSource.of(rows.stream().map(List::toArray).iterator()), types, new RootAllocator())) {
                        for (VectorSchemaRoot batch = batches.next(); batch != null; batch = batches.next()) {
                            encoder.acceptAll(new ArrowBatch(batch, types));
                        }
                    }
                } else {
                    for (List<Object> row : rows) {
                        encoder.accept(row.toArray());
                    }
                }
                encoder.finish();
            }
            return bytes.toByteArray();
        }

        List<List<Object>> decode(List<DataType> types, byte[] bytes) throws IOException {
            return decode(types, new ByteArrayInputStream(bytes));
        }

        List<List<Object>> decode(List<DataType> types, InputStream source) throws IOException {
            List<List<Object>> rows = new ArrayList<>();
            Inflation unbounded = new Inflation(() -> Long.MAX_VALUE);
            try (RowDecoder decoder = switch (this) {
                case RECORD, RECORD_IN_BULK -> new RecordReader(source, types, MAX_CELL_BYTES);
                case ARROW, ARROW_IN_BULK ->
                    ArrowRowReader.tunnel(source, columns(types), TUNNEL, MAX_CELL_BYTES, unbounded);
                case ARROW_STREAM, ARROW_STREAM_IN_BULK ->
                    ArrowRowReader.stream(
                            source,
                            new ArrowRowReader.Expected(columns(types), List.of(), List.of()),
                            MAX_CELL_BYTES,
                            unbounded);
            }) {
                if (this == ARROW_IN_BULK) {
                    BatchSource batches = decoder.batches().orElseThrow();
                    RowSink sink = row -> rows.add(Arrays.asList(row));
                    for (VectorSchemaRoot batch = batches.next(); batch != null; batch = batches.next()) {
                        sink.acceptAll(new ArrowBatch(batch, types));
                    }
                    return rows;
                }
                for (Object[] row = decoder.next(); row != null; row = decoder.next()) {
                    rows.add(Arrays.asList(row));
                }
            }
            return rows;
        }
    }

    /** A form of the value that equals another's even where it holds bytes. */
    static Object comparable(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Wire::comparable).toList();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
    }

    private static List<Column> columns(List<DataType> types) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> Column.of(i, "c" + i, types.get(i)))
                .toList();
    }
}

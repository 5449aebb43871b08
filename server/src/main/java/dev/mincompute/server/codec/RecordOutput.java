package dev.mincompute.server.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Utf8Text;
import dev.mincompute.sql.types.ValueText;
import dev.mincompute.sql.types.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields and values of a {@link RecordFormat record stream}, with their checksums. */
final class RecordOutput {
    private final WireOutput output;
    private final long[] tags;
    private final RecordChecksum recordChecksum = new RecordChecksum();
    private final RecordChecksum streamChecksum = new RecordChecksum();
    private long records;

    RecordOutput(OutputStream target, List<DataType> types) {
        this.output = new WireOutput(target);
        this.tags = RecordFormat.tags(types);
    }

    /** Announces the value of the column at this position, from 0. */
    void startField(int column) throws IOException {
        output.writeVarint(tags[column]);
        recordChecksum.addInt(column + 1);
    }

    void endRecord() throws IOException {
        int checksum = recordChecksum.take();
        writeChecksum(RecordFormat.END_OF_RECORD, checksum);
        streamChecksum.addInt(checksum);
        records++;
    }

    void endStream(Optional<String> metrics) throws IOException {
        output.writeVarint(RecordFormat.tag(RecordFormat.COUNT, RecordFormat.VARINT));
        output.writeZigzag(records);
        if (metrics.isPresent()) {
            writeDocument(metrics.get(), RecordFormat.END_OF_METRICS);
        }
        writeChecksum(RecordFormat.CHECKSUM, streamChecksum.take());
        output.drain();
    }

    void writeDocument(String json, int endField) throws IOException {
        output.writeVarint(RecordFormat.tag(1, RecordFormat.wireType(DataType.STRING)));
        recordChecksum.addInt(1);
        writeBytes(json.getBytes(UTF_8));
        writeChecksum(endField, recordChecksum.take());
    }

    void writeValue(Object value, DataType type) throws IOException {
        switch (type.kind()) {
            case VOID, BOOLEAN -> writeBoolean((Boolean) value);
            case TINYINT, SMALLINT, INT, BIGINT, INTERVAL_YEAR_MONTH -> writeLong((Long) value);
            case DATE -> writeLong(((LocalDate) value).toEpochDay());
            case DATETIME -> writeLong(((Instant) value).toEpochMilli());
            case FLOAT -> writeFloat((Float) value);
            case DOUBLE -> writeDouble((Double) value);
            case DECIMAL -> writeBytes(ValueText.of(value, type, ZoneOffset.UTC).getBytes(UTF_8));
            case STRING, VARCHAR, CHAR, JSON -> writeBytes(Utf8Text.encode(Values.padded((String) value, type)));
            case BINARY -> writeBytes((byte[]) value);
            case TIMESTAMP, TIMESTAMP_NTZ -> writeTime(Values.instant(value));
            case INTERVAL_DAY_TIME -> writeTime(Instant.EPOCH.plus((Duration) value));
            case ARRAY -> writeArray(Values.list(value), type.element());
            case VECTOR -> {
                startList(type.precision());
                for (Object element : Values.list(value)) {
                    writeValue(requireNonNull(element), type.element());
                }
            }
            case MAP -> {
                writeArray(new ArrayList<@Nullable Object>(Values.map(value).keySet()), type.key());
                writeArray(Values.map(value).values(), type.value());
            }
            case STRUCT -> {
                for (int i = 0; i < type.children().size(); i++) {
                    writeFlagged(Values.list(value).get(i), type.children().get(i));
                }
            }
        }
    }

    void startList(int elements) throws IOException {
        output.writeVarint(elements);
    }

    /** Announces an element of an ARRAY or MAP, or a field of a STRUCT. */
    void startPart(boolean hasValue) throws IOException {
        output.writeVarint(hasValue ? 0 : 1);
    }

    void writeBoolean(boolean value) throws IOException {
        output.writeVarint(value ? 1 : 0);
        recordChecksum.addByte(value ? 1 : 0);
    }

    void writeLong(long value) throws IOException {
        output.writeZigzag(value);
        recordChecksum.addLong(value);
    }

    void writeFloat(float value) throws IOException {
        int bits = Float.floatToIntBits(value);
        output.writeLittleEndian(bits, Float.BYTES);
        recordChecksum.addInt(bits);
    }

    void writeDouble(double value) throws IOException {
        long bits = Double.doubleToLongBits(value);
        output.writeLittleEndian(bits, Double.BYTES);
        recordChecksum.addLong(bits);
    }

    void writeBytes(byte[] bytes, int start, int length) throws IOException {
        output.writeVarint(length);
        output.writeBytes(bytes, start, length);
        recordChecksum.addBytes(bytes, start, length);
    }

    void writeTime(long seconds, int nanos) throws IOException {
        writeLong(seconds);
        output.writeZigzag(nanos);
        recordChecksum.addInt(nanos);
    }

    void writeBytes(byte[] bytes) throws IOException {
        writeBytes(bytes, 0, bytes.length);
    }

    private void writeTime(Instant time) throws IOException {
        writeTime(time.getEpochSecond(), time.getNano());
    }

    private void writeChecksum(int field, int checksum) throws IOException {
        output.writeVarint(RecordFormat.tag(field, RecordFormat.VARINT));
        output.writeVarint(Integer.toUnsignedLong(checksum));
    }

    private void writeArray(Collection<@Nullable Object> elements, DataType type) throws IOException {
        startList(elements.size());
        for (Object element : elements) {
            writeFlagged(element, type);
        }
    }

    private void writeFlagged(@Nullable Object value, DataType type) throws IOException {
        startPart(value != null);
        if (value != null) {
            writeValue(value, type);
        }
    }
}

package dev.mincompute.server.codec;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.sql.settings.LimitException;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Utf8Text;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields and values of a {@link RecordFormat record stream}, whose checksums it verifies as they pass. */
final class RecordInput {
    static final int END_OF_RECORD = -1;

    /** Given only after the footer has been verified. */
    static final int END_OF_STREAM = -2;

    /** A record is held whole, and a few compressed bytes can stand for one of any size. */
    private static final long MAX_RECORD_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** What an element of a list takes on the heap, at most, apart from its own text. */
    private static final int ELEMENT_BYTES = 64;

    private final WireInput input;
    private final long[] tags;
    private final long[] lastRecordWithField;
    private final long maxCellBytes;
    private final RecordChecksum recordChecksum = new RecordChecksum();
    private final RecordChecksum streamChecksum = new RecordChecksum();
    private long record = 1;
    private boolean inRecord;
    /** What the record's texts and lists so far take on the heap. */
    private long weight;

    private int start;

    RecordInput(InputStream source, List<DataType> types, long maxCellBytes) {
        this.input = new WireInput(source);
        this.tags = RecordFormat.tags(types);
        this.lastRecordWithField = new long[tags.length];
        this.maxCellBytes = Math.min(maxCellBytes, Integer.MAX_VALUE);
    }

    /** The position, from 0, of the column whose value is to be read next; or one of the ends. */
    int nextField() throws IOException {
        long tag = input.readVarint();
        long field = tag >>> 3;
        int column = (int) field - 1;
        if (field < 1 || field > tags.length || tag != tags[column] || lastRecordWithField[column] == record) {
            return end(field);
        }
        inRecord = true;
        lastRecordWithField[column] = record;
        recordChecksum.addInt((int) field);
        return column;
    }

    boolean readBoolean() throws IOException {
        boolean value = input.readVarint() != 0;
        recordChecksum.addByte(value ? 1 : 0);
        return value;
    }

    long readLong() throws IOException {
        long value = input.readZigzag();
        recordChecksum.addLong(value);
        return value;
    }

    int readNanos() throws IOException {
        int value = (int) input.readZigzag();
        recordChecksum.addInt(value);
        return value;
    }

    int readFloatBits() throws IOException {
        int bits = (int) input.readLittleEndian(Float.BYTES);
        recordChecksum.addInt(bits);
        return bits;
    }

    long readDoubleBits() throws IOException {
        long bits = input.readLittleEndian(Double.BYTES);
        recordChecksum.addLong(bits);
        return bits;
    }

    /** Passes a run of bytes and gives its length. Until the next read it lies in the {@link #buffer}, from {@link #start} on. */
    int readRun() throws IOException {
        int length = readLength(1);
        start = input.take(length);
        recordChecksum.addBytes(input.buffer(), start, length);
        return length;
    }

    byte[] buffer() {
        return input.buffer();
    }

    int start() {
        return start;
    }

    /** A value as an object, checked against its type. */
    Object readValue(DataType type) throws IOException {
        return switch (type.kind()) {
            case VOID, BOOLEAN -> readBoolean();
            case TINYINT, SMALLINT, INT, BIGINT, INTERVAL_YEAR_MONTH -> UploadedValues.integer(readLong(), type);
            case DATE -> UploadedValues.date(readLong());
            case DATETIME -> Instant.ofEpochMilli(UploadedValues.epochMillis(readLong()));
            case FLOAT -> Float.intBitsToFloat(readFloatBits());
            case DOUBLE -> Double.longBitsToDouble(readDoubleBits());
            case DECIMAL -> decimalOfRun(readRun(), type);
            case STRING, VARCHAR, CHAR, JSON -> textOfRun(readRun(), type);
            case BINARY -> bytesOfRun(readRun());
            case TIMESTAMP, TIMESTAMP_NTZ, INTERVAL_DAY_TIME ->
                UploadedValues.secondsAndNanos(readLong(), readNanos(), type);
            case ARRAY -> readArray(type.element());
            case MAP -> UploadedValues.map(readArray(type.key()), readArray(type.value()));
            case STRUCT -> readStruct(type);
            case VECTOR -> UploadedValues.vector(readVector(type), type);
        };
    }

    BigDecimal decimalOfRun(int length, DataType type) {
        return UploadedValues.decimal(bytesOfRun(length), type);
    }

    String textOfRun(int length, DataType type) {
        return UploadedValues.text(Utf8Text.decode(buffer(), start, length), type);
    }

    private byte[] bytesOfRun(int length) {
        return Arrays.copyOfRange(buffer(), start, start + length);
    }

    private int end(long field) throws IOException {
        if (field == RecordFormat.END_OF_RECORD) {
            endRecord();
            return END_OF_RECORD;
        }
        if (field != RecordFormat.COUNT || inRecord) {
            throw TunnelErrors.malformedData("Field " + field + " of record " + record + " does not match a column.");
        }
        readFooter();
        return END_OF_STREAM;
    }

    private void endRecord() throws IOException {
        int checksum = recordChecksum.take();
        if ((int) input.readVarint() != checksum) {
            throw TunnelErrors.corruptedData("The checksum of record " + record + " is wrong.");
        }
        streamChecksum.addInt(checksum);
        record++;
        inRecord = false;
        weight = 0;
    }

    private void readFooter() throws IOException {
        if (input.readZigzag() != record - 1
                || input.readVarint() >>> 3 != RecordFormat.CHECKSUM
                || (int) input.readVarint() != streamChecksum.take()) {
            throw TunnelErrors.corruptedData("The footer does not match the records.");
        }
        if (!input.atEnd()) {
            throw TunnelErrors.malformedData("Bytes follow the footer.");
        }
    }

    private int readLength(int bytesEach) throws IOException {
        long length = input.readVarint();
        if (length < 0 || length > maxCellBytes) {
            throw LimitException.cellTooLong("record " + record, maxCellBytes);
        }
        weight += length * bytesEach;
        if (weight > MAX_RECORD_BYTES) {
            throw TunnelErrors.malformedData("Record " + record
                    + " would take more than a quarter of MinCompute's heap; give its JVM a larger -Xmx.");
        }
        return (int) length;
    }

    private List<@Nullable Object> readArray(DataType element) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int remaining = readLength(ELEMENT_BYTES); remaining > 0; remaining--) {
            elements.add(readFlagged(element));
        }
        return elements;
    }

    private List<@Nullable Object> readVector(DataType type) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int remaining = readLength(ELEMENT_BYTES); remaining > 0; remaining--) {
            elements.add(readValue(type.element()));
        }
        return elements;
    }

    private List<@Nullable Object> readStruct(DataType type) throws IOException {
        List<@Nullable Object> fields = new ArrayList<>(type.children().size());
        for (DataType field : type.children()) {
            fields.add(readFlagged(field));
        }
        return fields;
    }

    private @Nullable Object readFlagged(DataType type) throws IOException {
        return input.readLittleEndian(1) == 0 ? readValue(type) : null;
    }
}

package dev.mincompute.server.codec;

import com.google.common.base.Utf8;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.server.rows.Validity;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/**
 * One column of a batch of records. Scalars are gathered in arrays, without an object for any, and go to the vector
 * together. Other values are put into it one by one.
 */
final class DecodedColumn {
    private static final int FIRST_LISTS = 64;
    private static final int MOST_ROOM_PER_BYTE = 4;

    /** The first byte of each escape of {@link Utf8Text}. */
    private static final byte ESCAPE_START = (byte) 0xF4;

    private final DataType type;
    private final Kind kind;
    private final FieldVector vector;
    private final RecordInput input;
    private final boolean isGathered;
    private final int numbersPerRow;
    private byte[] present = {};

    /** Values, or the lengths of texts. A DECIMAL has two halves, and a TIMESTAMP its microseconds and nanoseconds. */
    private long[] numbers = {};

    private byte[] text = {};
    private int textLength;

    DecodedColumn(DataType type, FieldVector vector, RecordInput input) {
        this.type = type;
        this.kind = type.kind();
        this.vector = vector;
        this.input = input;
        this.isGathered = !type.isNested() && !type.isInterval() && kind != Kind.VOID;
        this.numbersPerRow = kind == Kind.DECIMAL || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ ? 2 : 1;
        if (!isGathered) {
            vector.setInitialCapacity(FIRST_LISTS);
        }
    }

    void grow(int rows) {
        present = Arrays.copyOf(present, Validity.bytesFor(rows));
        numbers = Arrays.copyOf(numbers, isGathered ? numbersPerRow * rows : 0);
    }

    /** Rows must come in order. One that is left out is NULL. */
    void read(int row) throws IOException {
        present[row >> 3] |= (byte) (1 << (row & 7));
        switch (kind) {
            case BOOLEAN -> numbers[row] = input.readBoolean() ? 1 : 0;
            case TINYINT, SMALLINT, INT, BIGINT -> numbers[row] = UploadedValues.integer(input.readLong(), type);
            case FLOAT -> numbers[row] = input.readFloatBits();
            case DOUBLE -> numbers[row] = input.readDoubleBits();
            case DATE -> numbers[row] = UploadedValues.epochDay(input.readLong());
            case DATETIME -> numbers[row] = UploadedValues.epochMillis(input.readLong()) * 1000;
            case TIMESTAMP, TIMESTAMP_NTZ -> readTimestamp(2 * row);
            case DECIMAL -> readDecimal(2 * row);
            case STRING, VARCHAR, CHAR, JSON, BINARY -> numbers[row] = readText();
            default -> StoredCells.CELLS.put(vector, row, input.readValue(type), type);
        }
    }

    /** Fills the vector, and starts the next batch. */
    void finish(int rows) {
        if (!isGathered) {
            return;
        }
        BufferAllocator memory = vector.getAllocator();
        try (ArrowBuf validity = HeapCopies.buffer(present, Validity.bytesFor(rows), memory)) {
            ArrowFieldNode node = new ArrowFieldNode(rows, BitVectorHelper.getNullCount(validity, rows));
            BiConsumer<FieldVector, List<ArrowBuf>> load = (target, values) -> {
                target.loadFieldBuffers(node, Lists.newArrayList(Iterables.concat(List.of(validity), values)));
                values.forEach(ArrowBuf::close);
            };
            load.accept(vector, values(rows, memory));
            if (vector instanceof StructVector) {
                List<FieldVector> parts = vector.getChildrenFromFields();
                load.accept(parts.get(0), List.of(HeapCopies.buffer(micros(rows), rows, memory)));
                load.accept(parts.get(1), List.of(HeapCopies.buffer(shorts(rows), rows, memory)));
            }
        }
        Arrays.fill(present, (byte) 0);
        Arrays.fill(numbers, 0);
        // Otherwise each column would keep room for the longest text that it ever had.
        if (textLength < text.length / MOST_ROOM_PER_BYTE) {
            text = new byte[0];
        }
        textLength = 0;
    }

    private void readTimestamp(int at) throws IOException {
        long seconds = input.readLong();
        int nanos = input.readNanos();
        numbers[at] = UploadedValues.epochSecond(seconds, type) * 1_000_000 + Math.floorDiv(nanos, 1000);
        numbers[at + 1] = Math.floorMod(nanos, 1000);
    }

    private void readDecimal(int at) throws IOException {
        int length = input.readRun();
        if (!DecimalDigits.parse(input.buffer(), input.start(), length, type, numbers, at)) {
            BigInteger digits = input.decimalOfRun(length, type).unscaledValue();
            numbers[at] = digits.longValue();
            numbers[at + 1] = digits.shiftRight(Long.SIZE).longValue();
        }
    }

    private int readText() throws IOException {
        int length = input.readRun();
        boolean mayBeKept = kind == Kind.STRING || (kind == Kind.VARCHAR && length <= type.precision());
        if (kind == Kind.BINARY || (mayBeKept && isPlainText(input.buffer(), input.start(), length))) {
            return addText(input.buffer(), input.start(), length);
        }
        byte[] stored = input.textOfRun(length, type).getBytes(StandardCharsets.UTF_8);
        return addText(stored, 0, stored.length);
    }

    /** Whether the bytes are UTF-8 and need no escape. */
    private static boolean isPlainText(byte[] bytes, int start, int length) {
        int all = 0;
        for (int i = start; i < start + length; i++) {
            all |= bytes[i];
        }
        for (int i = start; all < 0 && i < start + length; i++) {
            if (bytes[i] == ESCAPE_START) {
                return false;
            }
        }
        return all >= 0 || Utf8.isWellFormed(bytes, start, length);
    }

    private int addText(byte[] bytes, int start, int length) {
        if (length > text.length - textLength) {
            text = Arrays.copyOf(text, 2 * textLength + length);
        }
        System.arraycopy(bytes, start, text, textLength, length);
        textLength += length;
        return length;
    }

    /** The buffers that follow the validity. */
    private List<ArrowBuf> values(int rows, BufferAllocator memory) {
        return switch (kind) {
            case BOOLEAN -> List.of(HeapCopies.buffer(bits(rows), Validity.bytesFor(rows), memory));
            case TINYINT -> List.of(HeapCopies.buffer(bytes(rows), rows, memory));
            case SMALLINT -> List.of(HeapCopies.buffer(shorts(rows), rows, memory));
            case INT, FLOAT, DATE -> List.of(HeapCopies.buffer(ints(rows), rows, memory));
            case BIGINT, DOUBLE, DATETIME, DECIMAL -> List.of(HeapCopies.buffer(numbers, numbersPerRow * rows, memory));
            case TIMESTAMP, TIMESTAMP_NTZ -> List.of();
            default ->
                List.of(
                        HeapCopies.buffer(offsets(rows), rows + 1, memory),
                        HeapCopies.buffer(text, textLength, memory));
        };
    }

    private byte[] bits(int rows) {
        byte[] bits = new byte[Validity.bytesFor(rows)];
        for (int row = 0; row < rows; row++) {
            bits[row >> 3] |= (byte) (numbers[row] << (row & 7));
        }
        return bits;
    }

    private byte[] bytes(int rows) {
        byte[] bytes = new byte[rows];
        for (int row = 0; row < rows; row++) {
            bytes[row] = (byte) numbers[row];
        }
        return bytes;
    }

    /** The last number of each row. */
    private short[] shorts(int rows) {
        short[] shorts = new short[rows];
        for (int row = 0; row < rows; row++) {
            shorts[row] = (short) numbers[numbersPerRow * (row + 1) - 1];
        }
        return shorts;
    }

    private int[] ints(int rows) {
        int[] ints = new int[rows];
        for (int row = 0; row < rows; row++) {
            ints[row] = (int) numbers[row];
        }
        return ints;
    }

    private long[] micros(int rows) {
        long[] micros = new long[rows];
        for (int row = 0; row < rows; row++) {
            micros[row] = numbers[2 * row];
        }
        return micros;
    }

    private int[] offsets(int rows) {
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            offsets[row + 1] = offsets[row] + (int) numbers[row];
        }
        return offsets;
    }
}

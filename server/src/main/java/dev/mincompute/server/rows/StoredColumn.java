package dev.mincompute.server.rows;

import static dev.mincompute.server.rows.StoredCells.MOST_DIGITS_IN_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch that is being filled. Scalars are gathered in arrays, without an object for any, and go to the
 * vector together. Other values are put into it one by one. Rows must come in order, and one that is left out is NULL.
 */
public final class StoredColumn {
    private static final int FIRST_LISTS = 64;
    private static final int MOST_ROOM_PER_BYTE = 4;

    private final DataType type;
    private final Kind kind;
    private final FieldVector vector;
    private final boolean isGathered;
    private final int numbersPerRow;
    private byte[] present = {};

    /** Values, or the lengths of texts. A DECIMAL has two halves, and a TIMESTAMP its microseconds and nanoseconds. */
    private long[] numbers = {};

    private byte[] text = {};
    private int textLength;

    StoredColumn(DataType type, FieldVector vector) {
        this.type = type;
        this.kind = type.kind();
        this.vector = vector;
        this.isGathered = !type.isNested() && !type.isInterval() && kind != Kind.VOID;
        this.numbersPerRow = kind == Kind.DECIMAL || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ ? 2 : 1;
    }

    public DataType type() {
        return type;
    }

    /** An integer, a BOOLEAN as 0 or 1, the bits of a FLOAT or DOUBLE, or a DATE's days or DATETIME's microseconds. */
    public void setNumber(int row, long number) {
        markPresent(row);
        numbers[row] = number;
    }

    /** Of a TIMESTAMP or TIMESTAMP_NTZ. */
    public void setTimestamp(int row, long epochSecond, int nanos) {
        setPair(row, epochSecond * 1_000_000 + Math.floorDiv(nanos, 1000), Math.floorMod(nanos, 1000));
    }

    /** Sets nothing, and gives false, unless {@link DecimalDigits#parse} reads the text. */
    public boolean setDecimal(int row, byte[] digits, int start, int length) {
        boolean read = DecimalDigits.parse(digits, start, length, type, numbers, 2 * row);
        if (read) {
            markPresent(row);
        }
        return read;
    }

    /** Whether any text of so many bytes is a value as it stands, and need not be checked, trimmed or parsed. */
    public boolean keepsText(int length) {
        return kind == Kind.STRING || (kind == Kind.VARCHAR && length <= type.precision());
    }

    /** A text in UTF-8, or a BINARY. */
    public void setBytes(int row, byte[] bytes, int start, int length) {
        if (length > text.length - textLength) {
            text = Arrays.copyOf(text, 2 * textLength + length);
        }
        System.arraycopy(bytes, start, text, textLength, length);
        textLength += length;
        setNumber(row, length);
    }

    /** A value of the class that its {@link Kind} names. */
    public void set(int row, @Nullable Object value) {
        if (value == null) {
            return;
        }
        switch (kind) {
            case BOOLEAN -> setNumber(row, (Boolean) value ? 1 : 0);
            case TINYINT, SMALLINT, INT, BIGINT -> setNumber(row, (Long) value);
            case FLOAT -> setNumber(row, Float.floatToRawIntBits((Float) value));
            case DOUBLE -> setNumber(row, Double.doubleToRawLongBits((Double) value));
            case DATE -> setNumber(row, ((LocalDate) value).toEpochDay());
            case DATETIME -> setNumber(row, DuckLiterals.epochMicroseconds((Instant) value));
            case TIMESTAMP, TIMESTAMP_NTZ -> {
                Instant instant = Values.instant(value);
                setTimestamp(row, instant.getEpochSecond(), instant.getNano());
            }
            case DECIMAL -> setDigits(row, ((BigDecimal) value).setScale(type.scale(), RoundingMode.UNNECESSARY));
            case STRING, VARCHAR, CHAR, JSON, BINARY -> {
                byte[] bytes = kind == Kind.BINARY ? (byte[]) value : ((String) value).getBytes(UTF_8);
                setBytes(row, bytes, 0, bytes.length);
            }
            default -> StoredCells.CELLS.put(vector, row, value, type);
        }
    }

    int textBytes() {
        return textLength;
    }

    /** The vector must be empty. Left to itself it would take as much memory as it last had, or a fixed 32 KB. */
    void start() {
        if (!isGathered) {
            vector.setInitialCapacity(FIRST_LISTS);
        }
    }

    void grow(int rows) {
        present = Arrays.copyOf(present, Validity.bytesFor(rows));
        numbers = Arrays.copyOf(numbers, isGathered ? numbersPerRow * rows : 0);
    }

    /** Fills the vector, and empties the arrays. */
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

    private void markPresent(int row) {
        present[row >> 3] |= (byte) (1 << (row & 7));
    }

    private void setPair(int row, long first, long second) {
        markPresent(row);
        numbers[2 * row] = first;
        numbers[2 * row + 1] = second;
    }

    private void setDigits(int row, BigDecimal number) {
        if (number.precision() <= MOST_DIGITS_IN_LONG) {
            long digits = number.scaleByPowerOfTen(number.scale()).longValueExact();
            setPair(row, digits, digits >> (Long.SIZE - 1));
        } else {
            BigInteger digits = number.unscaledValue();
            setPair(row, digits.longValue(), digits.shiftRight(Long.SIZE).longValue());
        }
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

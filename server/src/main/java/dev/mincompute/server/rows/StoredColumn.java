package dev.mincompute.server.rows;

import static dev.mincompute.server.rows.StoredCells.MOST_DIGITS_IN_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.jspecify.annotations.Nullable;

/**
 * One column of a batch that is being filled. Its values are gathered in arrays, without an object for any, and go to a
 * vector together. Rows must come in order, and one that is left out is NULL.
 */
public final class StoredColumn {
    private static final int FIRST_ROWS = 32;
    private static final int MOST_ROOM_PER_VALUE = 4;

    private final DataType type;
    private final Kind kind;
    /** The elements of a list, the entries of a map, or the fields of a struct. */
    private final StoredColumn[] parts;

    private final int numbersPerRow;
    private int room;
    private byte[] present = {};
    /** Values, or the lengths of texts and lists. A DECIMAL has two halves. */
    private long[] numbers = {};

    private byte[] text = {};
    /** The bytes of all texts, or the elements of all lists. */
    private int length;

    StoredColumn(DataType type) {
        DataType stored = StoredCells.storedAs(type);
        this.type = type;
        this.kind = stored.kind();
        this.parts = (kind == Kind.MAP ? List.of(stored.entry()) : stored.children())
                .stream().map(StoredColumn::new).toArray(StoredColumn[]::new);
        this.numbersPerRow = kind == Kind.STRUCT ? 0 : kind == Kind.DECIMAL ? 2 : 1;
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
        markPresent(row);
        parts[0].setNumber(row, epochSecond * 1_000_000 + Math.floorDiv(nanos, 1000));
        parts[1].setNumber(row, Math.floorMod(nanos, 1000));
    }

    /** Sets nothing, and gives false, unless {@link DecimalDigits#parse} reads the text. */
    public boolean setDecimal(int row, byte[] digits, int start, int count) {
        reserve(row + 1);
        boolean read = DecimalDigits.parse(digits, start, count, type, numbers, 2 * row);
        if (read) {
            markPresent(row);
        }
        return read;
    }

    /** Whether any text of so many bytes is a value as it stands, and need not be checked, trimmed or parsed. */
    public boolean keepsText(int bytes) {
        return kind == Kind.STRING || (kind == Kind.VARCHAR && bytes <= type.precision());
    }

    /** A text in UTF-8, or a BINARY. */
    public void setBytes(int row, byte[] bytes, int start, int count) {
        if (count > text.length - length) {
            text = Arrays.copyOf(text, 2 * length + count);
        }
        System.arraycopy(bytes, start, text, length, count);
        length += count;
        setNumber(row, count);
    }

    /** A value of the class that its {@link Kind} names. */
    public void set(int row, @Nullable Object value) {
        if (value == null) {
            return;
        }
        switch (type.kind()) {
            case VOID, BOOLEAN -> setNumber(row, (Boolean) value ? 1 : 0);
            case TINYINT, SMALLINT, INT, BIGINT, INTERVAL_YEAR_MONTH -> setNumber(row, (Long) value);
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
            case INTERVAL_DAY_TIME -> setDigits(row, Values.seconds((Duration) value));
            case ARRAY, VECTOR -> setList(row, Values.list(value));
            case MAP -> setList(row, Values.entries(value));
            case STRUCT -> setStruct(row, Values.list(value));
        }
    }

    /** Gives so many rows to a vector of {@link StoredCells}' layout, and starts anew. */
    void moveTo(FieldVector vector, int rows) {
        reserve(rows);
        BufferAllocator memory = vector.getAllocator();
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
            buffers.add(HeapCopies.buffer(present, Validity.bytesFor(rows), memory));
            addValues(buffers, rows, memory);
            vector.loadFieldBuffers(
                    new ArrowFieldNode(rows, BitVectorHelper.getNullCount(buffers.get(0), rows)), buffers);
        } finally {
            buffers.forEach(ArrowBuf::close);
        }
        for (int i = 0; i < parts.length; i++) {
            parts[i].moveTo(vector.getChildrenFromFields().get(i), rowsOfParts(rows));
        }
        clear(rows);
    }

    /** About what so many rows take. */
    long bytes(int rows) {
        long bytes = (long) rows * Long.BYTES + length;
        for (StoredColumn part : parts) {
            bytes += part.bytes(rowsOfParts(rows));
        }
        return bytes;
    }

    private int rowsOfParts(int rows) {
        return kind == Kind.STRUCT ? rows : length;
    }

    /** Each column would otherwise keep room for the longest text or list that it ever had. */
    private void clear(int rows) {
        if (rows < room / MOST_ROOM_PER_VALUE) {
            room = 0;
            present = new byte[0];
            numbers = new long[0];
        }
        if (length < text.length / MOST_ROOM_PER_VALUE) {
            text = new byte[0];
        }
        Arrays.fill(present, (byte) 0);
        Arrays.fill(numbers, 0);
        length = 0;
    }

    private void markPresent(int row) {
        reserve(row + 1);
        present[row >> 3] |= (byte) (1 << (row & 7));
    }

    private void reserve(int rows) {
        if (rows > room) {
            grow(rows);
        }
    }

    private void grow(int rows) {
        room = Math.max(rows, Math.max(FIRST_ROWS, 2 * room));
        present = Arrays.copyOf(present, Validity.bytesFor(room));
        numbers = Arrays.copyOf(numbers, numbersPerRow * room);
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

    private void setList(int row, List<@Nullable Object> elements) {
        int count = elements.size();
        for (int i = 0; i < count; i++) {
            parts[0].set(length++, elements.get(i));
        }
        setNumber(row, count);
    }

    private void setStruct(int row, List<@Nullable Object> fields) {
        markPresent(row);
        for (int i = 0; i < parts.length; i++) {
            parts[i].set(row, fields.get(i));
        }
    }

    /** The buffers that follow the validity. */
    private void addValues(List<ArrowBuf> buffers, int rows, BufferAllocator memory) {
        switch (kind) {
            case BOOLEAN -> buffers.add(HeapCopies.buffer(asBits(rows), Validity.bytesFor(rows), memory));
            case TINYINT -> buffers.add(HeapCopies.buffer(asBytes(rows), rows, memory));
            case SMALLINT -> buffers.add(HeapCopies.buffer(asShorts(rows), rows, memory));
            case INT, FLOAT, DATE -> buffers.add(HeapCopies.buffer(asInts(rows), rows, memory));
            case BIGINT, DOUBLE, DATETIME, DECIMAL ->
                buffers.add(HeapCopies.buffer(numbers, numbersPerRow * rows, memory));
            case STRUCT -> {}
            case ARRAY, VECTOR, MAP -> buffers.add(HeapCopies.buffer(asOffsets(rows), rows + 1, memory));
            default -> {
                buffers.add(HeapCopies.buffer(asOffsets(rows), rows + 1, memory));
                buffers.add(HeapCopies.buffer(text, length, memory));
            }
        }
    }

    private byte[] asBits(int rows) {
        byte[] bits = new byte[Validity.bytesFor(rows)];
        for (int row = 0; row < rows; row++) {
            bits[row >> 3] |= (byte) (numbers[row] << (row & 7));
        }
        return bits;
    }

    private byte[] asBytes(int rows) {
        byte[] bytes = new byte[rows];
        for (int row = 0; row < rows; row++) {
            bytes[row] = (byte) numbers[row];
        }
        return bytes;
    }

    private short[] asShorts(int rows) {
        short[] shorts = new short[rows];
        for (int row = 0; row < rows; row++) {
            shorts[row] = (short) numbers[row];
        }
        return shorts;
    }

    private int[] asInts(int rows) {
        int[] ints = new int[rows];
        for (int row = 0; row < rows; row++) {
            ints[row] = (int) numbers[row];
        }
        return ints;
    }

    private int[] asOffsets(int rows) {
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            offsets[row + 1] = offsets[row] + (int) numbers[row];
        }
        return offsets;
    }
}

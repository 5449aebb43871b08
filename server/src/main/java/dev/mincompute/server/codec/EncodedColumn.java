package dev.mincompute.server.codec;

import dev.mincompute.server.rows.DecimalDigits;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.server.rows.Validity;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.FieldVector;

/**
 * One of the warehouse's vectors as the values of records. Most are copied to arrays and written from there, without
 * an object for any. The rest are taken from the vector one by one.
 */
final class EncodedColumn {
    private final DataType type;
    private final FieldVector vector;
    private final RecordOutput output;
    private final Validity validity;
    private final Form form;
    private long[] longs = {};
    private int[] ints = {};
    private byte[] bytes = {};
    /** The elements of a list, the keys and values of a map, or the fields of a struct. */
    private EncodedColumn[] parts = {};

    private enum Form {
        BIT,
        LONG,
        INT,
        FLOAT,
        DOUBLE,
        DECIMAL,
        BYTES,
        LONG_BYTES,
        TIME,
        LISTS,
        STRUCT,
        OBJECT
    }

    /** Text and lists that have more bytes than the most are not copied. */
    EncodedColumn(DataType type, FieldVector vector, int mostBytes, RecordOutput output) {
        this.type = type;
        this.vector = vector;
        this.output = output;
        this.validity = new Validity(vector);
        this.form = copy(vector.getValueCount(), mostBytes);
    }

    boolean has(int row) {
        return validity.isSet(row);
    }

    void write(int row) throws IOException {
        switch (form) {
            case BIT -> output.writeBoolean(Validity.isSet(bytes, row));
            case LONG -> output.writeLong(longs[row]);
            case INT -> output.writeLong(ints[row]);
            case FLOAT -> output.writeFloat(Float.intBitsToFloat(ints[row]));
            case DOUBLE -> output.writeDouble(Double.longBitsToDouble(longs[row]));
            case DECIMAL -> {
                int start = DecimalDigits.format(longs[2 * row], longs[2 * row + 1], type.scale(), bytes);
                output.writeBytes(bytes, start, bytes.length - start);
            }
            case BYTES -> output.writeBytes(bytes, ints[row], ints[row + 1] - ints[row]);
            case LONG_BYTES -> output.writeBytes(((BaseVariableWidthVector) vector).get(row));
            case LISTS -> {
                for (EncodedColumn part : parts) {
                    output.startList(ints[row + 1] - ints[row]);
                    for (int element = ints[row]; element < ints[row + 1]; element++) {
                        part.writePart(element);
                    }
                }
            }
            case STRUCT -> {
                for (EncodedColumn part : parts) {
                    part.writePart(row);
                }
            }
            case TIME -> output.writeTime(longs[row], ints[row]);
            case OBJECT ->
                output.writeValue(Objects.requireNonNull(StoredCells.CELLS.valueAt(vector, row, type)), type);
        }
    }

    private void writePart(int row) throws IOException {
        output.startPart(has(row));
        if (has(row)) {
            write(row);
        }
    }

    private Form copy(int rows, int mostBytes) {
        if (type.is(Kind.DATETIME)) {
            longs = new StoredTimes(vector).ticks(1000).orElseThrow();
            return Form.LONG;
        }
        if (type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_NTZ)) {
            StoredTimes times = new StoredTimes(vector);
            longs = times.seconds();
            ints = times.nanos();
            return Form.TIME;
        }
        return switch (type.kind()) {
            case BOOLEAN -> {
                bytes = HeapCopies.bytes(vector.getDataBuffer(), Validity.bytesFor(rows));
                yield Form.BIT;
            }
            case BIGINT, DOUBLE -> {
                longs = HeapCopies.longs(vector.getDataBuffer(), rows);
                yield type.is(Kind.DOUBLE) ? Form.DOUBLE : Form.LONG;
            }
            case INT, DATE, FLOAT -> {
                ints = HeapCopies.ints(vector.getDataBuffer(), rows);
                yield type.is(Kind.FLOAT) ? Form.FLOAT : Form.INT;
            }
            case DECIMAL -> {
                longs = HeapCopies.longs(vector.getDataBuffer(), 2 * rows);
                bytes = new byte[DecimalDigits.MOST_BYTES];
                yield Form.DECIMAL;
            }
            case STRING, VARCHAR, JSON, BINARY -> copyBytes((BaseVariableWidthVector) vector, mostBytes);
            case ARRAY, MAP, STRUCT -> copyParts(mostBytes);
            default -> Form.OBJECT;
        };
    }

    private Form copyParts(int mostBytes) {
        List<FieldVector> vectors =
                (type.is(Kind.MAP) ? vector.getChildrenFromFields().get(0) : vector).getChildrenFromFields();
        // A batch's bound on its cells does not count the elements of its lists.
        if ((long) vectors.get(0).getValueCount() * vectors.size() * Long.BYTES > mostBytes) {
            return Form.OBJECT;
        }
        parts = new EncodedColumn[vectors.size()];
        Arrays.setAll(
                parts,
                i -> new EncodedColumn(type.children().get(i), vectors.get(i), mostBytes / parts.length, output));
        if (type.is(Kind.STRUCT)) {
            return Form.STRUCT;
        }
        ints = HeapCopies.offsets(vector);
        return Form.LISTS;
    }

    private Form copyBytes(BaseVariableWidthVector text, int most) {
        ints = HeapCopies.offsets(text);
        int length = ints[ints.length - 1];
        if (!type.is(Kind.BINARY) && Buffers.mayHoldEscapes(text)) {
            return Form.OBJECT;
        }
        if (length > most) {
            return Form.LONG_BYTES;
        }
        bytes = HeapCopies.bytes(text.getDataBuffer(), length);
        return Form.BYTES;
    }
}

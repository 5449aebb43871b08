package dev.mincompute.server.rows;

import com.google.common.collect.Streams;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jspecify.annotations.Nullable;

/** Reads values from Arrow vectors. A subclass adds the kinds whose layout differs from one peer to another. */
public abstract class ArrowCells {
    public final @Nullable Object valueAt(ValueVector vector, int index, DataType type) {
        if (vector.isNull(index)) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> ((BitVector) vector).get(index) != 0;
            case FLOAT -> ((Float4Vector) vector).get(index);
            case DOUBLE -> ((Float8Vector) vector).get(index);
            case ARRAY -> listAt((ListVector) vector, index, type.element());
            case VECTOR -> vectorOf(listAt((ListVector) vector, index, type.element()), type);
            case MAP -> mapOf(listAt((ListVector) vector, index, type.entry()));
            case STRUCT -> structAt(vector, index, type);
            default -> scalarAt(vector, index, type);
        };
    }

    /** The field of a kind that every peer lays out in the same way. Its parts are laid out by {@code part}. */
    public static Field commonField(String name, DataType type, BiFunction<String, DataType, Field> part) {
        return switch (type.kind()) {
            case BOOLEAN -> nullable(name, ArrowType.Bool.INSTANCE);
            case TINYINT -> nullable(name, new ArrowType.Int(Byte.SIZE, true));
            case SMALLINT -> nullable(name, new ArrowType.Int(Short.SIZE, true));
            case INT -> nullable(name, new ArrowType.Int(Integer.SIZE, true));
            case BIGINT -> nullable(name, new ArrowType.Int(Long.SIZE, true));
            case FLOAT -> nullable(name, new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE));
            case DOUBLE -> nullable(name, new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE));
            case DECIMAL -> nullable(name, new ArrowType.Decimal(type.storedPrecision(), type.scale(), 128));
            case STRING, VARCHAR, CHAR, JSON -> nullable(name, ArrowType.Utf8.INSTANCE);
            case BINARY -> nullable(name, ArrowType.Binary.INSTANCE);
            case DATE -> nullable(name, new ArrowType.Date(DateUnit.DAY));
            case ARRAY, VECTOR -> nullable(name, ArrowType.List.INSTANCE, part.apply("element", type.element()));
            case MAP ->
                nullable(
                        name,
                        new ArrowType.Map(false),
                        required(nullable(
                                "element",
                                ArrowType.Struct.INSTANCE,
                                required(part.apply(MapVector.KEY_NAME, type.key())),
                                part.apply(MapVector.VALUE_NAME, type.value()))));
            case STRUCT ->
                nullable(
                        name,
                        ArrowType.Struct.INSTANCE,
                        Streams.zip(type.fieldNames().stream(), type.children().stream(), part)
                                .toArray(Field[]::new));
            default -> throw new IllegalArgumentException(type + " has no common layout");
        };
    }

    /** Of a field whose values have one width. */
    public static int bytesPerValue(Field field) {
        return TypeLayout.getTypeLayout(field.getType())
                        .getBufferLayouts()
                        .get(1)
                        .getTypeBitWidth()
                / Byte.SIZE;
    }

    public static Field nullable(String name, ArrowType type, Field... children) {
        return new Field(name, FieldType.nullable(type), List.of(children));
    }

    /** A value that is not NULL, of a kind that {@link #valueAt} leaves open. */
    protected abstract Object scalarAt(ValueVector vector, int index, DataType type);

    /** A VECTOR travels as a list, which a peer may have to check. */
    protected Object vectorOf(List<@Nullable Object> elements, DataType type) {
        return elements;
    }

    /** A MAP travels as a list of pairs, whose keys a peer may have to check. */
    protected Object mapOf(List<@Nullable Object> entries) {
        return Values.fromEntries(entries);
    }

    protected static ValueVector child(ValueVector struct, int position) {
        return ((StructVector) struct).getChildByOrdinal(position);
    }

    private static Field required(Field field) {
        return new Field(field.getName(), FieldType.notNullable(field.getType()), field.getChildren());
    }

    private List<@Nullable Object> listAt(ListVector vector, int index, DataType element) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = vector.getElementStartIndex(index); i < vector.getElementEndIndex(index); i++) {
            elements.add(valueAt(vector.getDataVector(), i, element));
        }
        return elements;
    }

    private List<@Nullable Object> structAt(ValueVector vector, int index, DataType type) {
        List<@Nullable Object> fields = new ArrayList<>(type.children().size());
        for (DataType field : type.children()) {
            fields.add(valueAt(child(vector, fields.size()), index, field));
        }
        return fields;
    }
}

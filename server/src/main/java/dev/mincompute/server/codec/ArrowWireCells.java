package dev.mincompute.server.codec;

import static dev.mincompute.server.codec.ArrowMapping.NANOS_PER_SECOND;

import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.ArrowCells;
import dev.mincompute.sql.settings.LimitException;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Utf8Text;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntervalYearVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/** Values in the vectors that clients send and receive. Each vector's own type says how, so any mapping is served. */
final class ArrowWireCells extends ArrowCells {

    private final long maxCellBytes;
    private long bytesPut;

    ArrowWireCells(long maxCellBytes) {
        this.maxCellBytes = maxCellBytes;
    }

    /** The bytes of text and binary values that were put since the last call. */
    long takeBytesPut() {
        long bytes = bytesPut;
        bytesPut = 0;
        return bytes;
    }

    @Override
    protected Object scalarAt(ValueVector vector, int index, DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INT, BIGINT ->
                UploadedValues.integer(((BaseIntVector) vector).getValueAsLong(index), type);
            case DECIMAL -> UploadedValues.decimal((BigDecimal) vector.getObject(index), type);
            case DATE -> UploadedValues.date(((DateDayVector) vector).get(index));
            case DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> timeAt(vector, index, type);
            case BINARY -> bytesAt((BaseVariableWidthVector) vector, index);
            default -> UploadedValues.text(Utf8Text.decode(bytesAt((BaseVariableWidthVector) vector, index)), type);
        };
    }

    /** Rows must be put in order. A slot that is given no value is NULL. */
    void put(ValueVector vector, int index, @Nullable Object value, DataType type) {
        if (value == null) {
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> ((BitVector) vector).setSafe(index, (Boolean) value ? 1 : 0);
            case TINYINT, SMALLINT, INT, BIGINT ->
                ((BaseIntVector) vector).setWithPossibleTruncate(index, (Long) value);
            case FLOAT -> ((Float4Vector) vector).setSafe(index, (Float) value);
            case DOUBLE -> ((Float8Vector) vector).setSafe(index, (Double) value);
            case DATE -> ((DateDayVector) vector).setSafe(index, (int) ((LocalDate) value).toEpochDay());
            case ARRAY, VECTOR -> putList((ListVector) vector, index, Values.list(value), type.element());
            case MAP -> putList((ListVector) vector, index, Values.entries(value), type.entry());
            case STRUCT -> putStruct((StructVector) vector, index, Values.list(value), type);
            case DECIMAL -> putDecimal(vector, index, (BigDecimal) value);
            case DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> putTime(vector, index, Values.instant(value));
            case INTERVAL_YEAR_MONTH -> ((IntervalYearVector) vector).setSafe(index, ((Long) value).intValue());
            case INTERVAL_DAY_TIME -> putTime(vector, index, Instant.EPOCH.plus((Duration) value));
            case BINARY -> putBytes(vector, index, (byte[]) value);
            default -> putBytes(vector, index, Utf8Text.encode(Values.padded((String) value, type)));
        }
    }

    @Override
    protected Object vectorOf(List<@Nullable Object> elements, DataType type) {
        return UploadedValues.vector(elements, type);
    }

    @Override
    protected Object mapOf(List<@Nullable Object> entries) {
        List<@Nullable Object> keys = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (Object entry : entries) {
            List<@Nullable Object> pair = Values.list(Objects.requireNonNull(entry));
            keys.add(pair.get(0));
            values.add(pair.get(1));
        }
        return UploadedValues.map(keys, values);
    }

    private void putList(ListVector vector, int index, List<@Nullable Object> elements, DataType element) {
        int first = vector.startNewValue(index);
        for (int i = 0; i < elements.size(); i++) {
            put(vector.getDataVector(), first + i, elements.get(i), element);
        }
        vector.endValue(index, elements.size());
    }

    private void putStruct(StructVector vector, int index, List<@Nullable Object> fields, DataType type) {
        vector.setIndexDefined(index);
        for (int i = 0; i < fields.size(); i++) {
            put(child(vector, i), index, fields.get(i), type.children().get(i));
        }
    }

    private byte[] bytesAt(BaseVariableWidthVector vector, int index) {
        if (vector.getValueLength(index) > maxCellBytes) {
            throw LimitException.cellTooLong("column " + vector.getName(), maxCellBytes);
        }
        return vector.get(index);
    }

    private static Object timeAt(ValueVector vector, int index, DataType type) {
        long ticks =
                vector instanceof DateMilliVector millis ? millis.get(index) : ((TimeStampVector) vector).get(index);
        long perSecond = ArrowMapping.ticksPerSecond(vector.getField());
        long nanos = Math.floorMod(ticks, perSecond) * (NANOS_PER_SECOND / perSecond);
        return UploadedValues.secondsAndNanos(
                Math.floorDiv(ticks, perSecond),
                (int) (type.is(Kind.DATETIME) ? nanos - nanos % 1_000_000 : nanos),
                type);
    }

    private void putBytes(ValueVector vector, int index, byte[] bytes) {
        ((BaseVariableWidthVector) vector).setSafe(index, bytes);
        bytesPut += bytes.length;
    }

    private static void putDecimal(ValueVector vector, int index, BigDecimal value) {
        if (vector instanceof Decimal256Vector wide) {
            wide.setSafe(index, value);
            return;
        }
        DecimalVector narrow = (DecimalVector) vector;
        BigDecimal scaled = value.setScale(narrow.getScale());
        if (scaled.precision() > narrow.getPrecision()) {
            throw doesNotFit(value, vector);
        }
        narrow.setSafe(index, scaled);
    }

    private void putTime(ValueVector vector, int index, Instant time) {
        if (!(vector instanceof TimeStampVector ticks)) {
            put(vector, index, List.of(time.getEpochSecond(), (long) time.getNano()), ArrowMapping.SECONDS_AND_NANOS);
            return;
        }
        long perSecond = ArrowMapping.ticksPerSecond(vector.getField());
        try {
            ticks.setSafe(
                    index,
                    Math.addExact(
                            Math.multiplyExact(time.getEpochSecond(), perSecond),
                            time.getNano() / (NANOS_PER_SECOND / perSecond)));
        } catch (ArithmeticException e) {
            throw doesNotFit(time, vector);
        }
    }

    private static ApiException doesNotFit(Object value, ValueVector vector) {
        return TunnelErrors.invalidArgument(
                value + " in " + vector.getName() + " is out of the range of the Arrow type that this read uses");
    }
}

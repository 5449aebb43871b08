package dev.mincompute.server.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.StoredCells;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** From a client's vectors to the warehouse's. Nothing about their contents is trusted. */
final class UploadConversion extends BatchConversion {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private final long maxCellBytes;

    UploadConversion(List<DataType> types, long maxCellBytes, BufferAllocator memory) {
        super(new ArrowWireCells(maxCellBytes), StoredCells.schema(types), types, memory);
        this.maxCellBytes = maxCellBytes;
    }

    @Override
    protected boolean addScalars(FieldVector vector, Field target, DataType type) {
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INT, FLOAT, DOUBLE -> share(vector, true);
            case BIGINT -> share(vector, areBigints(vector));
            case DATE -> share(vector, areDays(vector));
            case DECIMAL -> share(vector, vector instanceof DecimalVector decimals && fit(decimals, type));
            case BINARY -> share(vector, hasShortCells(vector));
            case STRING, VARCHAR -> share(vector, isPlainText((VarCharVector) vector, type));
            case DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> addTimes(vector, type);
            default -> false;
        };
    }

    @Override
    protected void fill(FieldVector target, DataType type, int rows, IntFunction<@Nullable Object> value) {
        RowBatches.load(target, type, rows, value);
    }

    /** The cells are needed to find a map's repeated keys, and to check a VECTOR. */
    @Override
    protected boolean takesLists(ListVector vector, DataType type) {
        return type.is(Kind.ARRAY) && Buffers.startsAtZero(vector);
    }

    /** What lies under a NULL is arbitrary, here and below. */
    private static boolean areBigints(FieldVector vector) {
        long[] values = HeapCopies.longs(vector.getDataBuffer(), vector.getValueCount());
        for (int i = 0; i < values.length; i++) {
            if (values[i] == Long.MIN_VALUE && !vector.isNull(i)) {
                return false;
            }
        }
        return true;
    }

    private static boolean areDays(FieldVector vector) {
        int[] days = HeapCopies.ints(vector.getDataBuffer(), vector.getValueCount());
        for (int i = 0; i < days.length; i++) {
            if (!UploadedValues.holdsDay(days[i]) && !vector.isNull(i)) {
                return false;
            }
        }
        return true;
    }

    private static boolean fit(DecimalVector vector, DataType type) {
        long[] halves = HeapCopies.longs(vector.getDataBuffer(), 2 * vector.getValueCount());
        BigInteger bound = BigInteger.TEN.pow(type.storedPrecision());
        long highBound = bound.shiftRight(Long.SIZE).longValue();
        long lowBound = LongMath.saturatedPow(10, type.storedPrecision());
        for (int i = 0; i < halves.length / 2; i++) {
            long low = halves[2 * i];
            long high = halves[2 * i + 1];
            boolean isWellWithin =
                    (high == low >> 63 && low < lowBound && low > -lowBound) || (high < highBound && high > -highBound);
            if (!isWellWithin && !vector.isNull(i) && vector.getObject(i).precision() > type.storedPrecision()) {
                return false;
            }
        }
        return vector.getScale() == type.scale();
    }

    private boolean hasShortCells(FieldVector vector) {
        return Buffers.startsAtZero(vector) && Buffers.hasLengthsUpTo(vector, maxCellBytes);
    }

    private boolean isPlainText(VarCharVector vector, DataType type) {
        if (!hasShortCells(vector)) {
            return false;
        }
        Buffers.Text text = Buffers.textOf(vector);
        if (text == Buffers.Text.ANY || (text != Buffers.Text.ASCII && !Buffers.isUtf8(vector))) {
            return false;
        }
        return type.is(Kind.STRING)
                || Buffers.hasLengthsUpTo(vector, type.precision())
                || IntStream.range(0, vector.getValueCount())
                        .allMatch(
                                i -> vector.isNull(i) || new String(vector.get(i), UTF_8).length() <= type.precision());
    }

    private boolean addTimes(FieldVector vector, DataType type) {
        int count = vector.getValueCount();
        long[] times = HeapCopies.longs(vector.getDataBuffer(), count);
        short[] extraNanos = new short[count];
        boolean inMillis = type.is(Kind.DATETIME);
        if (!toMicros(vector, times, extraNanos, inMillis)) {
            return false;
        }
        ArrowBuf micros = newBuffer(memory -> HeapCopies.buffer(times, count, memory));
        if (inMillis) {
            add(vector, micros);
        } else {
            add(vector);
            add(vector, micros);
            add(vector, newBuffer(memory -> HeapCopies.buffer(extraNanos, count, memory)));
        }
        return true;
    }

    /** Changes the vector's ticks in place, unless one may be out of range. */
    private static boolean toMicros(FieldVector vector, long[] times, short[] extraNanos, boolean inMillis) {
        long perSecond = ArrowMapping.ticksPerSecond(vector.getField());
        long least = LongMath.saturatedMultiply(UploadedValues.FIRST_SECOND, perSecond);
        long most = LongMath.saturatedMultiply(UploadedValues.LAST_SECOND, perSecond);
        long microsPerTick = MICROS_PER_SECOND / perSecond;
        boolean dropsMicros = inMillis && perSecond > 1000;
        for (int i = 0; i < times.length; i++) {
            long ticks = times[i];
            if ((ticks < least || ticks > most) && !vector.isNull(i)) {
                return false;
            }
            long micros = ticks * microsPerTick;
            if (microsPerTick == 0) {
                micros = Math.floorDiv(ticks, 1000L);
                extraNanos[i] = (short) (ticks - micros * 1000);
            }
            times[i] = dropsMicros ? Math.floorDiv(micros, 1000L) * 1000 : micros;
        }
        return true;
    }
}

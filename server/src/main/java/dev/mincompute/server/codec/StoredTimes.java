package dev.mincompute.server.codec;

import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.FieldVector;

/** A DATETIME or TIMESTAMP vector of the warehouse, in other units. A NULL reads as 0. */
final class StoredTimes {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MOST_MICROS_IN_NANOS = Long.MAX_VALUE / 1000 - 1;

    private final long[] micros;
    private final short[] extraNanos;

    StoredTimes(FieldVector vector) {
        int count = vector.getValueCount();
        List<FieldVector> parts = vector.getChildrenFromFields();
        micros = HeapCopies.longs((parts.isEmpty() ? vector : parts.get(0)).getDataBuffer(), count);
        extraNanos = parts.isEmpty()
                ? new short[count]
                : HeapCopies.shorts(parts.get(1).getDataBuffer(), count);
        if (vector.getNullCount() > 0) {
            clearNulls(new Validity(vector));
        }
    }

    long[] seconds() {
        return dividedBy(MICROS_PER_SECOND);
    }

    /** Those within each second. */
    int[] nanos() {
        int[] nanos = new int[micros.length];
        for (int row = 0; row < nanos.length; row++) {
            nanos[row] = (int) Math.floorMod(micros[row], MICROS_PER_SECOND) * 1000 + extraNanos[row];
        }
        return nanos;
    }

    /** Nothing if a time may be too far off to be counted in this unit. */
    Optional<long[]> ticks(long perSecond) {
        if (perSecond <= MICROS_PER_SECOND) {
            return Optional.of(dividedBy(MICROS_PER_SECOND / perSecond));
        }
        long[] ticks = new long[micros.length];
        for (int row = 0; row < ticks.length; row++) {
            if (micros[row] > MOST_MICROS_IN_NANOS || micros[row] < -MOST_MICROS_IN_NANOS) {
                return Optional.empty();
            }
            ticks[row] = micros[row] * 1000 + extraNanos[row];
        }
        return Optional.of(ticks);
    }

    private long[] dividedBy(long microsPerTick) {
        long[] ticks = new long[micros.length];
        for (int row = 0; row < ticks.length; row++) {
            ticks[row] = Math.floorDiv(micros[row], microsPerTick);
        }
        return ticks;
    }

    private void clearNulls(Validity validity) {
        for (int row = 0; row < micros.length; row++) {
            if (!validity.isSet(row)) {
                micros[row] = 0;
                extraNanos[row] = 0;
            }
        }
    }
}

package dev.mincompute.server.codec;

import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.vector.FieldVector;

/** A DATETIME or TIMESTAMP vector of the warehouse, as seconds and nanoseconds. A NULL reads as 0. */
final class StoredTimes {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private final long[] seconds;
    private final int[] nanos;

    StoredTimes(FieldVector vector) {
        int count = vector.getValueCount();
        List<FieldVector> parts = vector.getChildrenFromFields();
        seconds = HeapCopies.longs((parts.isEmpty() ? vector : parts.get(0)).getDataBuffer(), count);
        nanos = new int[count];
        split(
                new Validity(vector),
                parts.isEmpty()
                        ? new short[count]
                        : HeapCopies.shorts(parts.get(1).getDataBuffer(), count));
    }

    long[] seconds() {
        return seconds;
    }

    int[] nanos() {
        return nanos;
    }

    /** Nothing if a time is too far off to be counted in this unit. */
    Optional<long[]> ticks(long perSecond) {
        int nanosPerTick = (int) (ArrowMapping.NANOS_PER_SECOND / perSecond);
        long mostSeconds = Long.MAX_VALUE / perSecond - 1;
        long[] ticks = new long[seconds.length];
        for (int row = 0; row < ticks.length; row++) {
            if (seconds[row] > mostSeconds || seconds[row] < -mostSeconds) {
                return Optional.empty();
            }
            ticks[row] = seconds[row] * perSecond + nanos[row] / nanosPerTick;
        }
        return Optional.of(ticks);
    }

    /** The seconds are microseconds until then. */
    private void split(Validity validity, short[] extraNanos) {
        for (int row = 0; row < seconds.length; row++) {
            long micros = seconds[row];
            boolean present = validity.isSet(row);
            seconds[row] = present ? Math.floorDiv(micros, MICROS_PER_SECOND) : 0;
            nanos[row] = present ? (int) (micros - seconds[row] * MICROS_PER_SECOND) * 1000 + extraNanos[row] : 0;
        }
    }
}

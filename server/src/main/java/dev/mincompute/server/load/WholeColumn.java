package dev.mincompute.server.load;

import static dev.mincompute.server.rows.StoredCells.MOST_DIGITS_IN_LONG;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.mincompute.server.codec.Buffers;
import dev.mincompute.server.rows.HeapCopies;
import dev.mincompute.server.rows.Validity;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.TimeText;
import dev.mincompute.sql.types.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Moves a vector of a Parquet file into the stored layout at once, if a pass over it shows that no cell needs attention. */
record WholeColumn(FieldVector source, FieldVector target, DataType type) {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long SECONDS_PER_DAY = 86_400;

    /** Tells whether it did. A time without a zone is on this one's clock. */
    boolean copy(ZoneId zone) {
        ArrowType sent = source.getField().getType();
        boolean isAlike = sent.equals(target.getField().getType());
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INT, FLOAT, DOUBLE, BINARY -> isAlike && share();
            case STRING -> isAlike && !Buffers.mayHoldEscapes((VarCharVector) source) && share();
            case BIGINT -> isAlike && Values.fits(range(longs(1)).getMin(), type) && share();
            case DATE -> isAlike && areInRange(range(days()), 1) && share();
            case DECIMAL -> source instanceof DecimalVector narrow && widen(narrow.getScale());
            case DATETIME ->
                sent instanceof ArrowType.Timestamp time
                        && time.getUnit() == TimeUnit.MICROSECOND
                        && shiftTimes(time.getTimezone() == null ? zone : ZoneOffset.UTC);
            default -> false;
        };
    }

    /** Copies the numbers to a scale that is no smaller, unless one has more than 18 digits or does not fit. */
    private boolean widen(int scale) {
        int addedScale = type.scale() - scale;
        if (addedScale < 0 || addedScale > MOST_DIGITS_IN_LONG) {
            return false;
        }
        long factor = LongMath.pow(10, addedScale);
        long bound =
                LongMath.pow(10, Ints.constrainToRange(type.storedPrecision() - addedScale, 0, MOST_DIGITS_IN_LONG));
        long[] halves = longs(2);
        Validity validity = new Validity(source);
        for (int at = 0; at < halves.length; at += 2) {
            long digits = halves[at];
            if ((digits >= bound || digits <= -bound || halves[at + 1] != digits >> 63) && validity.isSet(at / 2)) {
                return false;
            }
            halves[at] = digits * factor;
            halves[at + 1] = Math.multiplyHigh(digits, factor);
        }
        return load(halves);
    }

    /** Turns clock readings into instants, if all are whole milliseconds and the clock was not set between them. */
    private boolean shiftTimes(ZoneId clock) {
        long[] micros = longs(1);
        LongSummaryStatistics range = range(micros);
        if (range.getCount() == 0 || !areInRange(range, SECONDS_PER_DAY * MICROS_PER_SECOND)) {
            return false;
        }
        // No clock is a day from UTC, so these instants enclose those of the readings.
        Instant before = Instant.ofEpochSecond(range.getMin() / MICROS_PER_SECOND - SECONDS_PER_DAY);
        Instant after = Instant.ofEpochSecond(range.getMax() / MICROS_PER_SECOND + SECONDS_PER_DAY);
        ZoneRules rules = clock.getRules();
        ZoneOffsetTransition change = rules.nextTransition(before);
        if (change != null && change.getInstant().isBefore(after)) {
            return false;
        }
        long offset = rules.getOffset(before).getTotalSeconds() * MICROS_PER_SECOND;
        Validity validity = new Validity(source);
        for (int row = 0; row < micros.length; row++) {
            if (micros[row] % 1000 != 0 && validity.isSet(row)) {
                return false;
            }
            micros[row] -= offset;
        }
        return load(micros);
    }

    private static boolean areInRange(LongSummaryStatistics ticks, long perDay) {
        return ticks.getCount() == 0
                || LongStream.of(ticks.getMin(), ticks.getMax())
                        .mapToObj(tick -> LocalDate.ofEpochDay(Math.floorDiv(tick, perDay))
                                .atStartOfDay())
                        .allMatch(TimeText::isInRange);
    }

    /** What lies under a NULL is arbitrary. */
    private LongSummaryStatistics range(long[] values) {
        LongSummaryStatistics range = new LongSummaryStatistics();
        Validity validity = new Validity(source);
        for (int row = 0; row < values.length; row++) {
            if (validity.isSet(row)) {
                range.accept(values[row]);
            }
        }
        return range;
    }

    private long[] longs(int perValue) {
        return HeapCopies.longs(source.getDataBuffer(), perValue * source.getValueCount());
    }

    private long[] days() {
        return Arrays.stream(HeapCopies.ints(source.getDataBuffer(), source.getValueCount()))
                .asLongStream()
                .toArray();
    }

    private boolean share() {
        return load(source.getFieldBuffers());
    }

    private boolean load(long[] values) {
        try (ArrowBuf buffer = HeapCopies.buffer(values, values.length, target.getAllocator())) {
            return load(List.of(source.getFieldBuffers().get(0), buffer));
        }
    }

    private boolean load(List<ArrowBuf> buffers) {
        target.loadFieldBuffers(new ArrowFieldNode(source.getValueCount(), source.getNullCount()), buffers);
        return true;
    }
}

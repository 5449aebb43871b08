package dev.mincompute.sql.functions;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.TimeText;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.function.LongFunction;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds a date function, which works on what its first argument shows on a zone's clock. */
final class Clocks {
    private final FunctionCall call;
    private final ZoneId zone;
    private final ClockSql sql;

    /** For a temporal result, gives the LocalDateTime that it shows, or the ZonedDateTime that it is. */
    interface Body {
        @Nullable
        Object apply(LocalDateTime clock, Arguments arguments);
    }

    Clocks(FunctionCall call) {
        this(call, call.settings().zone());
    }

    Clocks(FunctionCall call, ZoneId zone) {
        this.call = call;
        this.zone = zone;
        this.sql = new ClockSql(zone);
    }

    /** The zone that an argument names. */
    static ZoneId zone(String name) {
        try {
            return ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw RuntimeErrors.invalidArgument("unknown time zone '" + name + "'");
        }
    }

    /** @param shortcut the same over a DuckDB TIMESTAMP named {@code clock}, if DuckDB can compute it */
    RexNode compute(DataType result, @Nullable String shortcut, Body body) {
        return compute(result, shortcut, "0", body);
    }

    /** Moves the first argument, keeping its type and its nanoseconds. */
    RexNode move(DataType result, @Nullable String shortcut, Body body) {
        boolean precise = call.type(0).is(Kind.TIMESTAMP) || call.type(0).is(Kind.TIMESTAMP_NTZ);
        return compute(result, shortcut, precise ? "$0['n']" : "0", body);
    }

    /**
     * Gives a call a plain form for when the bounds of its times show them all to have the zone's present offset.
     *
     * @param times how many of the first operands are times
     * @param template over those, for that offset in microseconds
     */
    RexNode orAtFixedOffset(RexNode general, int times, LongFunction<String> template) {
        return Rex.withRule(general, (rebuilt, operands) -> {
            boolean fixed = operands.subList(0, times).stream()
                    .allMatch(time -> Rex.typeOf(time.node()).is(Kind.DATETIME) && sql.covers(time.bounds()));
            return fixed
                    ? new Bounded(
                            call.with(Rex.operands(rebuilt).subList(0, times))
                                    .sql(Rex.typeOf(rebuilt), template.apply(sql.offsetMicroseconds())),
                            null)
                    : null;
        });
    }

    /** An argument's reading in a shortcut. */
    String readingSql(int index) {
        return sql.reading("$" + index, call.type(index));
    }

    /** What a temporal value shows or text spells; null for other text. */
    @Nullable
    LocalDateTime reading(Object value) {
        return value instanceof String text ? TimeText.parseLoosely(text) : TimeText.toLocal(value, zone);
    }

    /** Where the clock was set back, an instant tells which of two equal readings is meant. */
    ZonedDateTime zoned(LocalDateTime clock, Object source) {
        return source instanceof Instant instant
                ? ZonedDateTime.ofLocal(clock, zone, zone.getRules().getOffset(instant))
                : clock.atZone(ZoneOffset.UTC);
    }

    /** The value of a temporal type for a LocalDateTime or a ZonedDateTime, if it is in the years 0000 to 9999. */
    @Nullable
    Object value(Object time, DataType type) {
        LocalDateTime clock = time instanceof ZonedDateTime zoned ? zoned.toLocalDateTime() : (LocalDateTime) time;
        if (!TimeText.isInRange(clock)) {
            return outOfRange();
        }
        if (time instanceof ZonedDateTime zoned && zoned.getZone().equals(zone)) {
            return TimeText.fromLocal(clock, type, zoned.getOffset());
        }
        return TimeText.fromLocal(clock, type, zone);
    }

    @Nullable
    Object outOfRange() {
        return call.orBadValue(
                null,
                () -> RuntimeErrors.overflow("the result of " + call.name() + " is outside the years 0000 to 9999"));
    }

    private RexNode compute(DataType result, @Nullable String shortcut, String nanoseconds, Body body) {
        String whole = shortcut == null ? null : ClockSql.with(readingSql(0), shortcut);
        return call.computed(
                result,
                whole != null && result.isTemporal() ? sql.value(whole, result, nanoseconds) : whole,
                arguments -> {
                    try {
                        LocalDateTime clock = reading(arguments.get(0));
                        Object value = clock == null ? null : body.apply(clock, arguments);
                        return value != null && result.isTemporal() ? value(value, result) : value;
                    } catch (DateTimeException | ArithmeticException e) {
                        return outOfRange();
                    }
                });
    }
}

package dev.mincompute.sql.functions;

import com.google.common.collect.ImmutableMap;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Values;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/**
 * A unit of the date functions: a number of months, or a fixed length. Units are counted from an origin before the
 * year 0, so that a difference is that of two counts.
 *
 * @param weekStart the weekday of the origin
 */
record DateUnit(int months, long microseconds, DayOfWeek weekStart) {
    static final DateUnit YEAR = new DateUnit(12, 0, DayOfWeek.MONDAY);
    static final DateUnit QUARTER = new DateUnit(3, 0, DayOfWeek.MONDAY);
    static final DateUnit MONTH = new DateUnit(1, 0, DayOfWeek.MONDAY);
    static final DateUnit WEEK = fixed(ChronoUnit.WEEKS, DayOfWeek.MONDAY);
    static final DateUnit DAY = fixed(ChronoUnit.DAYS, DayOfWeek.MONDAY);
    static final DateUnit HOUR = fixed(ChronoUnit.HOURS, DayOfWeek.MONDAY);
    static final DateUnit MINUTE = fixed(ChronoUnit.MINUTES, DayOfWeek.MONDAY);
    static final DateUnit SECOND = fixed(ChronoUnit.SECONDS, DayOfWeek.MONDAY);
    static final DateUnit MILLISECOND = fixed(ChronoUnit.MILLIS, DayOfWeek.MONDAY);
    static final DateUnit MICROSECOND = fixed(ChronoUnit.MICROS, DayOfWeek.MONDAY);

    /** The names that every date function takes. */
    static final Map<String, DateUnit> FIELDS = ImmutableMap.<String, DateUnit>builder()
            .put("yyyy", YEAR)
            .put("year", YEAR)
            .put("mm", MONTH)
            .put("mon", MONTH)
            .put("month", MONTH)
            .put("dd", DAY)
            .put("day", DAY)
            .put("hh", HOUR)
            .put("hour", HOUR)
            .put("mi", MINUTE)
            .put("ss", SECOND)
            .put("ff3", MILLISECOND)
            .buildOrThrow();

    static final Map<String, DateUnit> LENGTHS = ImmutableMap.<String, DateUnit>builder()
            .putAll(FIELDS)
            .put("q", QUARTER)
            .put("quarter", QUARTER)
            .put("w", WEEK)
            .put("week", WEEK)
            .put("ff6", MICROSECOND)
            .buildOrThrow();

    static final Map<String, DateUnit> PERIODS = periods();

    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
    private static final long SPAN_IN_MONTHS = 120_000;
    private static final long SPAN_IN_MICROSECONDS = 400_000_000_000_000_000L;

    /** Binds a call whose argument at this index is the constant name of a unit. A NULL unit gives NULL. */
    static <U> RexNode bind(
            FunctionCall call, int index, Map<String, U> units, DataType result, Function<U, RexNode> binding) {
        if (!(call.constant(index) instanceof String name)) {
            return Rex.literal(null, result);
        }
        U unit = units.get(name.toLowerCase(Locale.ROOT));
        if (unit == null) {
            throw Computations.whileFolding(
                    RuntimeErrors.invalidArgument("invalid datepart '" + name + "' for function " + call.name()));
        }
        return binding.apply(unit);
    }

    boolean isShorterThanDay() {
        return months == 0 && microseconds < DAY.microseconds;
    }

    /** Days and longer units keep the clock's reading across a change of offset; shorter ones are elapsed time. */
    ZonedDateTime add(ZonedDateTime time, long amount) {
        if (months > 0) {
            return time.plusMonths(Math.multiplyExact(amount, months));
        }
        return isShorterThanDay()
                ? time.plus(Math.multiplyExact(amount, microseconds), ChronoUnit.MICROS)
                : time.plusDays(Math.multiplyExact(amount, microseconds / DAY.microseconds));
    }

    String addSql(String amount) {
        long limit = months > 0 ? SPAN_IN_MONTHS : SPAN_IN_MICROSECONDS / microseconds;
        String moved = months > 0
                ? "clock + to_months(CAST(" + amount + " * " + months + " AS INTEGER))"
                : ClockSql.shifted("clock", amount + " * " + microseconds);
        return "CASE WHEN " + amount + " BETWEEN -" + limit + " AND " + limit + " THEN " + moved + " END";
    }

    long count(LocalDateTime clock) {
        return months > 0
                ? (clock.getYear() * 12L + clock.getMonthValue() - 1) / months
                : microsecondsBetween(origin(), clock) / microseconds;
    }

    String countSql(String clock) {
        return months > 0
                ? ClockSql.with(clock, "(year(clock) * 12 + month(clock) - 1) // " + months)
                : countSql(clock, 0);
    }

    /** The count of a reading that is this many microseconds ahead of a time. */
    String countSql(String time, long ahead) {
        return months > 0
                ? countSql(ClockSql.shifted(time, Long.toString(ahead)))
                : "((epoch_us(" + time + ") + " + (microsecondsBetween(origin(), EPOCH) + ahead) + ") // "
                        + microseconds + ")";
    }

    LocalDateTime truncate(LocalDateTime clock) {
        return months > 0
                ? LocalDate.of(0, 1, 1).plusMonths(count(clock) * months).atStartOfDay()
                : origin().plus(count(clock) * microseconds, ChronoUnit.MICROS);
    }

    String truncateSql() {
        return months > 0
                ? "CAST(make_date(year(clock), (month(clock) - 1) // " + months + " * " + months
                        + " + 1, 1) AS TIMESTAMP)"
                : "make_timestamp(" + countSql("clock") + " * " + microseconds + " - "
                        + microsecondsBetween(origin(), EPOCH) + ")";
    }

    private LocalDateTime origin() {
        return LocalDate.of(-1, 1, 1).with(weekStart).atStartOfDay();
    }

    /** ChronoUnit.MICROS counts in nanoseconds, which overflow after 292 years. */
    private static long microsecondsBetween(LocalDateTime start, LocalDateTime end) {
        return DuckLiterals.epochMicroseconds(Values.instant(end))
                - DuckLiterals.epochMicroseconds(Values.instant(start));
    }

    private static DateUnit fixed(ChronoUnit unit, DayOfWeek weekStart) {
        return new DateUnit(0, unit.getDuration().toNanos() / 1000, weekStart);
    }

    private static Map<String, DateUnit> periods() {
        ImmutableMap.Builder<String, DateUnit> periods =
                ImmutableMap.<String, DateUnit>builder().putAll(LENGTHS).put("isoweek", WEEK);
        for (DayOfWeek day : DayOfWeek.values()) {
            periods.put("week(" + day.name().toLowerCase(Locale.ROOT) + ")", fixed(ChronoUnit.WEEKS, day));
        }
        return periods.buildOrThrow();
    }
}

package dev.mincompute.sql.functions;

import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB expressions between temporal values and a zone's clock readings, which are DuckDB TIMESTAMPs.
 *
 * <p>They are for shortcuts: they know only the offset that a zone has kept since its last transition, and give NULL
 * for earlier times, in a zone with daylight saving, and outside the years 1 to 9999.
 */
final class ClockSql {
    private static final LocalDateTime FIRST = LocalDate.of(1, 1, 1).atStartOfDay();
    private static final LocalDateTime END = LocalDate.of(10_000, 1, 1).atStartOfDay();

    private final LocalDateTime fixedSince;
    private final ZoneOffset offset;

    ClockSql(ZoneId zone) {
        ZoneRules rules = zone.getRules();
        Instant end = END.toInstant(ZoneOffset.UTC);
        ZoneOffsetTransition last = rules.previousTransition(end);
        // A day later, no reading is skipped or repeated.
        this.fixedSince = last == null ? FIRST : last.getDateTimeAfter().plusDays(1);
        this.offset = rules.getOffset(end);
    }

    /** Evaluates a reading once, for a body that calls it {@code clock}. */
    static String with(String reading, String body) {
        return "invoke(lambda clock: " + body + ", " + reading + ")";
    }

    /** Three times as fast as adding an interval. */
    static String shifted(String time, String microseconds) {
        return "make_timestamp(epoch_us(" + time + ") + " + microseconds + ")";
    }

    /** The reading that a temporal value shows, or that zero-padded text spells. */
    String reading(String value, DataType type) {
        return switch (type.kind()) {
            case DATE -> "CAST(" + value + " AS TIMESTAMP)";
            case DATETIME -> ofInstant(value);
            case TIMESTAMP -> ofInstant(value + "['t']");
            case TIMESTAMP_NTZ -> value + "['t']";
            default ->
                "CASE strlen(" + value + ") WHEN 10 THEN " + reading(spelledDate(value), DataType.DATE)
                        + " WHEN 19 THEN " + spelledTime(value) + " END";
        };
    }

    /** The value of a temporal type that shows the reading. A DATETIME's must be in whole milliseconds. */
    String value(String reading, DataType type, String nanoseconds) {
        boolean instant = type.is(Kind.DATETIME) || type.is(Kind.TIMESTAMP);
        String time = instant ? shifted("clock", Long.toString(-offsetMicroseconds())) : "clock";
        String value = switch (type.kind()) {
            case DATE -> "CAST(clock AS DATE)";
            case DATETIME -> time;
            default -> "{'t': " + time + ", 'n': CAST(" + nanoseconds + " AS SMALLINT)}";
        };
        return with(
                reading,
                "CASE WHEN " + isBetween("clock", instant ? fixedSince : FIRST, END) + " THEN " + value + " END");
    }

    /** The DATE that text spells as {@code yyyy-mm-dd}. DuckDB reads other layouts too, but prints only this one. */
    static String spelledDate(String text) {
        return printedAs(text, 10, "DATE");
    }

    /** The reading that text spells as {@code yyyy-mm-dd hh:mi:ss}. */
    static String spelledTime(String text) {
        return printedAs(text, 19, "TIMESTAMP");
    }

    private static String printedAs(String text, int length, String duckType) {
        return with(
                "TRY_CAST(" + text + " AS " + duckType + ")",
                "CASE WHEN strlen(" + text + ") = " + length + " AND CAST(clock AS VARCHAR) = " + text
                        + " THEN clock END");
    }

    private String ofInstant(String instant) {
        int seconds = offset.getTotalSeconds();
        return "CASE WHEN " + isBetween(instant, fixedSince.minusSeconds(seconds), END.minusSeconds(seconds)) + " THEN "
                + shifted(instant, Long.toString(offsetMicroseconds())) + " END";
    }

    /** Whether every such DATETIME shows a reading that is {@link #offsetMicroseconds} ahead of it. */
    boolean covers(@Nullable Bounds instants) {
        return instants != null
                && requireNonNull(Bounds.between(
                                fixedSince.toInstant(offset),
                                END.toInstant(offset).minusMillis(1)))
                        .contains(instants);
    }

    long offsetMicroseconds() {
        return TimeUnit.SECONDS.toMicros(offset.getTotalSeconds());
    }

    private static String isBetween(String time, LocalDateTime first, LocalDateTime end) {
        return time + " >= " + literal(first) + " AND " + time + " < " + literal(end);
    }

    private static String literal(LocalDateTime time) {
        return DuckLiterals.of(time.toInstant(ZoneOffset.UTC), DataType.DATETIME);
    }
}

package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY_TIME;
import static dev.mincompute.sql.functions.Patterns.TIME_OR_TEXT;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.DATE;
import static dev.mincompute.sql.types.DataType.DATETIME;
import static dev.mincompute.sql.types.DataType.DOUBLE;
import static dev.mincompute.sql.types.DataType.INT;
import static dev.mincompute.sql.types.DataType.STRING;
import static dev.mincompute.sql.types.DataType.TIMESTAMP;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that move, truncate and subtract dates. */
final class DateArithmeticFunctions {
    private static final String LAST_DAY = "CAST(last_day(clock) AS TIMESTAMP)";
    private static final double SECONDS_IN_31_DAYS = 31 * 86_400;
    private static final Map<String, DateUnit> HIVE_UNITS = Map.of(
            "year",
            DateUnit.YEAR,
            "yyyy",
            DateUnit.YEAR,
            "yy",
            DateUnit.YEAR,
            "quarter",
            DateUnit.QUARTER,
            "q",
            DateUnit.QUARTER,
            "month",
            DateUnit.MONTH,
            "mon",
            DateUnit.MONTH,
            "mm",
            DateUnit.MONTH);

    private DateArithmeticFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("dateadd")
                .takes(ANY_TIME, BIGINT, STRING)
                .refusesBareNull()
                .bind(call -> DateUnit.bind(call, 2, DateUnit.LENGTHS, call.type(0), unit -> add(call, unit)));
        library.scalar("date_add").takes(TIME_OR_TEXT, BIGINT).refusesBareNull().bind(call -> addDays(call, 1));
        library.scalar("date_sub").takes(TIME_OR_TEXT, BIGINT).refusesBareNull().bind(call -> addDays(call, -1));
        library.scalar("add_months")
                .takes(TIME_OR_TEXT, BIGINT)
                .refusesBareNull()
                .bind(DateArithmeticFunctions::addMonths);

        library.scalar("datediff")
                .takes(ANY_TIME, ANY_TIME, STRING)
                .bind(call -> DateUnit.bind(call, 2, DateUnit.PERIODS, BIGINT, unit -> difference(call, unit, BIGINT)));
        library.scalar("datediff")
                .takes(TIME_OR_TEXT, TIME_OR_TEXT)
                .bind(call -> difference(call, DateUnit.DAY, call.settings().newTypes() ? INT : BIGINT));
        library.scalar("months_between").takes(TIME_OR_TEXT, TIME_OR_TEXT).bind(DateArithmeticFunctions::monthsBetween);

        library.scalar("datetrunc")
                .takes(ANY_TIME, STRING)
                .refusesBareNull()
                .bind(call -> truncate(call, call.settings().zone()));
        library.scalar("datetrunc")
                .takes(TIMESTAMP, STRING, STRING)
                .refusesBareNull()
                .bind(call -> call.constant(2) instanceof String zone
                        ? truncate(call, Clocks.zone(zone))
                        : Rex.literal(null, TIMESTAMP));
        library.scalar("trunc")
                .when(Settings::hiveCompatible)
                .takes(TIME_OR_TEXT, STRING)
                .bind(DateArithmeticFunctions::truncateAsHive);

        library.scalar("lastday")
                .takes(DATETIME)
                .bind(call -> new Clocks(call).compute(DATETIME, LAST_DAY, (clock, arguments) -> lastDay(clock)));
        library.scalar("last_day")
                .takes(TIME_OR_TEXT)
                .refusesBareNull()
                .bind(call -> dateText(call, LAST_DAY, (clock, arguments) -> lastDay(clock)));
        library.scalar("next_day")
                .takes(TIME_OR_TEXT, STRING)
                .refusesBareNull()
                .bind(call -> dateText(call, null, (clock, arguments) -> nextDay(clock, arguments.string(1))));
    }

    /** Moves the first argument by as many units as the second, a BIGINT, says. */
    static RexNode add(FunctionCall call, DateUnit unit) {
        Clocks clocks = new Clocks(call);
        boolean tooFine = unit.equals(DateUnit.MICROSECOND) && call.type(0).is(Kind.DATETIME);
        return clocks.move(
                call.type(0),
                tooFine ? null : unit.addSql("$1"),
                (clock, arguments) -> unit.add(clocks.zoned(clock, arguments.get(0)), arguments.integer(1)));
    }

    private static RexNode addDays(FunctionCall call, int sign) {
        return new Clocks(call)
                .compute(
                        DATE,
                        DateUnit.DAY.addSql(sign > 0 ? "$1" : "(-greatest($1, -" + Long.MAX_VALUE + "))"),
                        (clock, arguments) -> clock.plusDays(sign * arguments.integer(1)));
    }

    /** As in Hive, a month's last day stays the last day. */
    private static RexNode addMonths(FunctionCall call) {
        String moved = DateUnit.MONTH.addSql("$1");
        return dateText(
                call,
                "CASE WHEN CAST(clock AS DATE) = last_day(clock) THEN CAST(last_day(" + moved + ") AS TIMESTAMP) ELSE "
                        + moved + " END",
                (clock, arguments) -> {
                    LocalDateTime result = clock.plusMonths(arguments.integer(1));
                    return isLastDay(clock) ? lastDay(result) : result;
                });
    }

    /** Counts the boundaries between the two, not the time that elapses. */
    private static RexNode difference(FunctionCall call, DateUnit unit, DataType result) {
        Clocks clocks = new Clocks(call);
        String shortcut = unit.countSql(clocks.readingSql(0)) + " - " + unit.countSql(clocks.readingSql(1));
        RexNode difference = call.computed(result, DuckTypes.cast(shortcut, result), arguments -> {
            LocalDateTime end = clocks.reading(arguments.get(0));
            LocalDateTime start = clocks.reading(arguments.get(1));
            return end == null || start == null ? null : unit.count(end) - unit.count(start);
        });
        return clocks.orAtFixedOffset(
                difference,
                2,
                ahead -> DuckTypes.cast(unit.countSql("$0", ahead) + " - " + unit.countSql("$1", ahead), result));
    }

    private static RexNode monthsBetween(FunctionCall call) {
        Clocks clocks = new Clocks(call);
        String shortcut = """
                invoke(lambda other: date_diff('month', other, clock) + invoke(lambda d1, d2: CASE WHEN d1 = d2 \
                OR (least(d1, d2) >= 28 AND CAST(clock AS DATE) = last_day(clock) \
                AND CAST(other AS DATE) = last_day(other)) THEN 0e0 \
                ELSE ((d1 - d2) * 86400 + %s - %s) / %s END, day(clock), day(other)), %s)""".formatted(
                        secondOfDay("clock"),
                        secondOfDay("other"),
                        DuckLiterals.of(SECONDS_IN_31_DAYS, DOUBLE),
                        clocks.readingSql(1));
        return clocks.compute(DOUBLE, shortcut, (end, arguments) -> {
            LocalDateTime start = clocks.reading(arguments.get(1));
            if (start == null) {
                return null;
            }
            double months = (double) (DateUnit.MONTH.count(end) - DateUnit.MONTH.count(start));
            boolean whole = end.getDayOfMonth() == start.getDayOfMonth() || (isLastDay(end) && isLastDay(start));
            return whole ? months : months + (secondOfMonth(end) - secondOfMonth(start)) / SECONDS_IN_31_DAYS;
        });
    }

    /** A million days are added, since DuckDB divides towards zero. */
    private static String secondOfDay(String reading) {
        return "(epoch_us(" + reading + ") + 86400000000000000) // 1000000 % 86400";
    }

    private static RexNode truncate(FunctionCall call, ZoneId zone) {
        Clocks clocks = new Clocks(call, zone);
        return DateUnit.bind(
                call,
                1,
                DateUnit.PERIODS,
                call.type(0),
                unit -> clocks.compute(
                        call.type(0),
                        unit.truncateSql(),
                        (clock, arguments) -> unit.isShorterThanDay()
                                ? clocks.zoned(unit.truncate(clock), arguments.get(0))
                                : unit.truncate(clock)));
    }

    private static RexNode truncateAsHive(FunctionCall call) {
        return dateText(call, null, (clock, arguments) -> {
            DateUnit unit = HIVE_UNITS.get(arguments.string(1).toLowerCase(Locale.ROOT));
            return unit == null ? null : unit.truncate(clock);
        });
    }

    private static RexNode dateText(FunctionCall call, @Nullable String shortcut, Clocks.Body body) {
        return call.cast(new Clocks(call).compute(DATE, shortcut, body), STRING);
    }

    private static @Nullable LocalDateTime nextDay(LocalDateTime clock, String weekday) {
        String name = weekday.toUpperCase(Locale.ROOT);
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> (name.length() == 2 || name.length() == 3)
                        ? day.name().startsWith(name)
                        : day.name().equals(name))
                .findFirst()
                .map(day -> clock.with(TemporalAdjusters.next(day)))
                .orElse(null);
    }

    private static LocalDateTime lastDay(LocalDateTime clock) {
        return YearMonth.from(clock).atEndOfMonth().atStartOfDay();
    }

    private static boolean isLastDay(LocalDateTime clock) {
        return clock.getDayOfMonth() == clock.toLocalDate().lengthOfMonth();
    }

    private static int secondOfMonth(LocalDateTime clock) {
        return clock.getDayOfMonth() * 86_400 + clock.toLocalTime().toSecondOfDay();
    }
}

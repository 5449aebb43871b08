package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY_TIME;
import static dev.mincompute.sql.functions.Patterns.TIME_OR_TEXT;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.DATE;
import static dev.mincompute.sql.types.DataType.DATETIME;
import static dev.mincompute.sql.types.DataType.INT;
import static dev.mincompute.sql.types.DataType.INTERVAL_DAY_TIME;
import static dev.mincompute.sql.types.DataType.INTERVAL_YEAR_MONTH;
import static dev.mincompute.sql.types.DataType.STRING;
import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.types.DataType;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.calcite.rex.RexNode;

/** Functions that read one field of a date, a time or an interval. */
final class DateFieldFunctions {
    private static final Field YEAR = new Field("year(clock)", LocalDateTime::getYear);
    private static final Field MONTH = new Field("month(clock)", LocalDateTime::getMonthValue);
    private static final Field DAY = new Field("day(clock)", LocalDateTime::getDayOfMonth);
    private static final Field HOUR = new Field("hour(clock)", LocalDateTime::getHour);
    private static final Field MINUTE = new Field("minute(clock)", LocalDateTime::getMinute);
    private static final Field SECOND = new Field("second(clock)", LocalDateTime::getSecond);
    private static final Map<DateUnit, Field> PARTS = Map.of(
            DateUnit.YEAR,
            YEAR,
            DateUnit.MONTH,
            MONTH,
            DateUnit.DAY,
            DAY,
            DateUnit.HOUR,
            HOUR,
            DateUnit.MINUTE,
            MINUTE,
            DateUnit.SECOND,
            SECOND,
            DateUnit.MILLISECOND,
            new Field("millisecond(clock) % 1000", clock -> clock.get(ChronoField.MILLI_OF_SECOND)));

    private record Field(String sql, ToLongFunction<LocalDateTime> read) {
        RexNode bind(FunctionCall call, DataType result) {
            Clocks clocks = new Clocks(call);
            String typed = DuckTypes.cast(sql, result);
            return clocks.orAtFixedOffset(
                    clocks.compute(result, typed, (clock, arguments) -> read.applyAsLong(clock)),
                    1,
                    ahead -> typed.replace("clock", ClockSql.shifted("$0", Long.toString(ahead))));
        }

        /** The functions that return INT do not exist where INT does not. */
        RexNode bindAsInt(FunctionCall call) {
            if (!call.settings().newTypes()) {
                throw CompileErrors.functionNotFound(call.at(), call.name());
            }
            return bind(call, INT);
        }

        /** Text may be a time of day alone. */
        RexNode bindAsTimeOfDay(FunctionCall call) {
            return bindAsInt(
                    call.type(0).isText()
                            ? call.with(List.of(call.sql(
                                    STRING, "CASE WHEN contains($0, '-') THEN $0 ELSE '2000-01-01 ' || $0 END")))
                            : call);
        }
    }

    private DateFieldFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("year").takes(TIME_OR_TEXT).bind(YEAR::bindAsInt);
        library.scalar("isoyear")
                .takes(TIME_OR_TEXT)
                .bind(new Field("isoyear(clock)", clock -> clock.get(IsoFields.WEEK_BASED_YEAR))::bindAsInt);
        library.scalar("quarter")
                .takes(TIME_OR_TEXT)
                .bind(new Field("quarter(clock)", clock -> clock.get(IsoFields.QUARTER_OF_YEAR))::bindAsInt);
        library.scalar("month").takes(TIME_OR_TEXT).bind(MONTH::bindAsInt);
        library.scalar("day", "dayofmonth").takes(TIME_OR_TEXT).bind(DAY::bindAsInt);
        library.scalar("dayofyear")
                .takes(TIME_OR_TEXT)
                .bind(new Field("dayofyear(clock)", LocalDateTime::getDayOfYear)::bindAsInt);
        library.scalar("dayofweek")
                .takes(TIME_OR_TEXT)
                .bind(new Field(
                        "dayofweek(clock) + 1", clock -> clock.getDayOfWeek().getValue() % 7 + 1L)::bindAsInt);
        library.scalar("hour").takes(TIME_OR_TEXT).bind(HOUR::bindAsTimeOfDay);
        library.scalar("minute").takes(TIME_OR_TEXT).bind(MINUTE::bindAsTimeOfDay);
        library.scalar("second").takes(TIME_OR_TEXT).bind(SECOND::bindAsTimeOfDay);

        library.scalar("weekday")
                .takes(DATETIME)
                .bind(call -> new Field(
                                "isodow(clock) - 1",
                                clock -> clock.getDayOfWeek().getValue() - 1L)
                        .bind(call, BIGINT));
        library.scalar("weekofyear")
                .takes(TIME_OR_TEXT)
                .bind(call -> new Field("week(clock)", clock -> clock.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR))
                        .bind(call, BIGINT));
        library.scalar("datepart")
                .takes(ANY_TIME, STRING)
                .refusesBareNull()
                .bind(call -> DateUnit.bind(
                        call,
                        1,
                        DateUnit.FIELDS,
                        BIGINT,
                        unit -> requireNonNull(PARTS.get(unit)).bind(call, BIGINT)));
        library.scalar("to_date", "date")
                .takes(TIME_OR_TEXT)
                .bind(call -> new Clocks(call).compute(DATE, "clock", (clock, arguments) -> clock));

        library.scalar("year", "isoyear").takes(INTERVAL_YEAR_MONTH).sql(INT, "$0 // 12");
        library.scalar("month").takes(INTERVAL_YEAR_MONTH).sql(INT, "$0 % 12");
        library.scalar("day").takes(INTERVAL_DAY_TIME).sql(INT, ofSeconds("// 86400"));
        library.scalar("hour").takes(INTERVAL_DAY_TIME).sql(INT, ofSeconds("// 3600 % 24"));
        library.scalar("minute").takes(INTERVAL_DAY_TIME).sql(INT, ofSeconds("// 60 % 60"));
        library.scalar("second").takes(INTERVAL_DAY_TIME).sql(INT, ofSeconds("% 60"));
    }

    private static String ofSeconds(String operation) {
        return DuckTypes.cast("CAST(trunc($0) AS BIGINT) " + operation, INT);
    }
}

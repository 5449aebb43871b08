package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY_INTEGER;
import static dev.mincompute.sql.functions.Patterns.ANY_TIME;
import static dev.mincompute.sql.functions.Patterns.TIME_OR_TEXT;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.DATE;
import static dev.mincompute.sql.types.DataType.DATETIME;
import static dev.mincompute.sql.types.DataType.STRING;
import static dev.mincompute.sql.types.DataType.TIMESTAMP;
import static dev.mincompute.sql.types.DataType.TIMESTAMP_NTZ;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.TimeText;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** The present, offsets from 1970, and moves between zones. */
final class InstantFunctions {
    private InstantFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("getdate")
                .bind(call -> Rex.literal(
                        call.settings().newTypes() ? now(call) : now(call).truncatedTo(ChronoUnit.SECONDS), DATETIME));
        library.scalar("now").bind(call -> Rex.literal(now(call), DATETIME));
        library.scalar("current_timestamp")
                .bind(call -> call.cast(
                        Rex.literal(now(call), TIMESTAMP),
                        call.settings().flag("odps.sql.timestamp.function.ntz") ? TIMESTAMP_NTZ : TIMESTAMP));
        library.scalar("current_timestamp_ntz")
                .optionally(STRING)
                .bind(call -> present(call, TIMESTAMP_NTZ, ZoneOffset.UTC, clock -> clock));
        library.scalar("current_date")
                .optionally(STRING)
                .bind(call -> present(call, DATE, call.settings().zone(), LocalDateTime::toLocalDate));
        library.scalar("current_micros")
                .optionally(STRING)
                .bind(call -> present(call, BIGINT, call.settings().zone(), TimeOfDayFunctions::timeOf));
        library.scalar("current_timezone")
                .bind(call -> Rex.string(call.settings().zone().getId()));

        library.scalar("from_unixtime")
                .takes(BIGINT)
                .bind(call -> call.settings().hiveCompatible()
                        ? call.cast(fromEpoch(call, 1000), STRING)
                        : fromEpoch(call, 1000));
        library.scalar("from_unixtime")
                .when(Settings::hiveCompatible)
                .takes(BIGINT, STRING)
                .bind(call -> call.invoke("date_format", fromEpoch(call, 1000), call.argument(1)));
        library.scalar("unix_timestamp").takes(ANY_TIME).bind(call -> toEpoch(call, ChronoUnit.SECONDS));
        library.scalar("unix_timestamp")
                .when(Settings::hiveCompatible)
                .bind(call -> Rex.bigint(now(call).getEpochSecond()));
        library.scalar("unix_timestamp")
                .when(Settings::hiveCompatible)
                .takes(STRING)
                .bind(call -> call.invoke("unix_timestamp", call.cast(call.argument(0), TIMESTAMP)));
        library.scalar("to_millis").takes(ANY_TIME).refusesBareNull().bind(call -> toEpoch(call, ChronoUnit.MILLIS));

        library.scalar("from_utc_timestamp", "to_utc_timestamp")
                .takes(ANY_INTEGER, STRING)
                .refusesBareNull()
                .bind(call -> changeZone(call.with(List.of(fromEpoch(call, 1), call.argument(1)))));
        library.scalar("from_utc_timestamp", "to_utc_timestamp")
                .takes(TIME_OR_TEXT, STRING)
                .bind(InstantFunctions::changeZone);
        library.scalar("to_timestamp_ntz")
                .takes(TIMESTAMP, STRING)
                .refusesBareNull()
                .bind(call -> call.computed(
                        TIMESTAMP_NTZ,
                        null,
                        arguments -> new Clocks(call)
                                .value(
                                        TimeText.toLocal(arguments.get(0), Clocks.zone(arguments.string(1))),
                                        TIMESTAMP_NTZ)));
        library.scalar("to_timestamp_ntz")
                .takes(ANY_INTEGER, STRING)
                .bind(call -> DateUnit.bind(
                        call,
                        1,
                        TimeOfDayFunctions.UNITS,
                        TIMESTAMP_NTZ,
                        unit -> DateArithmeticFunctions.add(
                                call.with(List.of(
                                        Rex.literal(LocalDate.EPOCH.atStartOfDay(), TIMESTAMP_NTZ),
                                        call.cast(call.argument(0), BIGINT),
                                        call.argument(1))),
                                unit)));
    }

    private static Instant now(FunctionCall call) {
        return call.environment().now().truncatedTo(ChronoUnit.MILLIS);
    }

    private static RexNode present(
            FunctionCall call, DataType result, ZoneId defaultZone, Function<LocalDateTime, Object> read) {
        return call.computed(
                result,
                null,
                arguments -> read.apply(LocalDateTime.ofInstant(
                        now(call), call.count() == 0 ? defaultZone : Clocks.zone(arguments.string(0)))));
    }

    /** The DATETIME at the first argument, which counts units of so many milliseconds. */
    private static RexNode fromEpoch(FunctionCall call, long milliseconds) {
        ZoneId zone = call.settings().zone();
        long first = LocalDate.of(0, 1, 1).atStartOfDay(zone).toInstant().toEpochMilli() / milliseconds;
        long last = LocalDate.of(10_000, 1, 1).atStartOfDay(zone).toInstant().toEpochMilli() / milliseconds - 1;
        Clocks clocks = new Clocks(call);
        return call.with(List.of(call.cast(call.argument(0), BIGINT)))
                .computed(
                        DATETIME,
                        "CASE WHEN $0 BETWEEN " + first + " AND " + last + " THEN epoch_ms($0 * " + milliseconds
                                + ") END",
                        arguments -> arguments.integer(0) < first || arguments.integer(0) > last
                                ? clocks.outOfRange()
                                : Instant.ofEpochMilli(arguments.integer(0) * milliseconds));
    }

    private static RexNode toEpoch(FunctionCall call, ChronoUnit unit) {
        long microseconds = unit.getDuration().toNanos() / 1000;
        DataType type = call.type(0).is(Kind.DATE) || call.type(0).is(Kind.DATETIME) ? DATETIME : TIMESTAMP;
        FunctionCall converted = call.allAs(type);
        if (!Rex.isConstant(converted.argument(0))) {
            // It counts boundaries, and so rounds down before 1970 too.
            return converted.sql(
                    BIGINT,
                    "date_diff('%s', TIMESTAMP '1970-01-01', %s)"
                            .formatted(
                                    unit == ChronoUnit.SECONDS ? "second" : "millisecond",
                                    type.equals(DATETIME) ? "$0" : "$0['t']"));
        }
        return converted.computed(
                BIGINT,
                null,
                arguments -> Math.floorDiv(DuckLiterals.epochMicroseconds((Instant) arguments.get(0)), microseconds));
    }

    /** Adds or takes away the named zone's offset, on the clock of the job's zone. */
    private static RexNode changeZone(FunctionCall call) {
        boolean fromUtc = call.name().equals("from_utc_timestamp");
        return new Clocks(call).compute(TIMESTAMP, null, (clock, arguments) -> {
            ZoneId zone = Clocks.zone(arguments.string(1));
            return clock.atZone(fromUtc ? ZoneOffset.UTC : zone)
                    .withZoneSameInstant(fromUtc ? zone : ZoneOffset.UTC)
                    .toLocalDateTime();
        });
    }
}

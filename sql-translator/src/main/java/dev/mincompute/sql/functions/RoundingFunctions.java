package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY_DECIMAL;
import static dev.mincompute.sql.functions.Patterns.ANY_INTEGER;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.DOUBLE;

import com.google.common.primitives.Ints;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Values;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;

/** ROUND, TRUNC, CEIL and FLOOR. On a DOUBLE they scale, round and unscale in floating point, as the service does. */
final class RoundingFunctions {
    /** Further than this, a power of ten is not a DOUBLE. */
    private static final int MAX_PLACES = 308;

    private static final String PLACES =
            "CAST(greatest(least($1, " + MAX_PLACES + "), -" + MAX_PLACES + ") AS INTEGER)";

    private RoundingFunctions() {}

    static void declare(FunctionLibrary library) {
        Predicate<Settings> outsideHive = settings -> !settings.hiveCompatible();
        library.scalar("round").takes(DOUBLE).sql(DOUBLE, "round($0)");
        library.scalar("round")
                .takes(DOUBLE, BIGINT)
                .sql(DOUBLE, DuckTypes.unlessNull("$1", "round($0, " + PLACES + ")"));
        library.scalar("round").takes(ANY_DECIMAL).optionally(BIGINT).bind(call -> decimal(call, RoundingMode.HALF_UP));
        library.scalar("trunc").when(outsideHive).takes(DOUBLE).sql(DOUBLE, "trunc($0)");
        library.scalar("trunc")
                .when(outsideHive)
                .takes(DOUBLE, BIGINT)
                .bind(call ->
                        call.computed(DOUBLE, null, arguments -> truncate(arguments.real(0), arguments.integer(1))));
        library.scalar("trunc")
                .when(outsideHive)
                .takes(ANY_DECIMAL)
                .optionally(BIGINT)
                .bind(call -> decimal(call, RoundingMode.DOWN));

        library.scalar("ceil", "floor").takes(DOUBLE).bind(call -> {
            RexNode whole = Rex.withRule(call.sql(DOUBLE, call.name() + "($0)"), BoundedArithmetic::roundedToWhole);
            return Rex.withRule(call.cast(whole, BIGINT), BoundedArithmetic::wholeToInteger);
        });
        library.scalar("ceil", "floor").takes(ANY_INTEGER).bind(call -> call.cast(call.argument(0), BIGINT));
        library.scalar("ceil", "floor").takes(ANY_DECIMAL).bind(call -> {
            DataType type = Coercion.boundedDecimal(call.type(0).integerDigits() + 1, 0);
            RexNode whole = call.sql(type, DuckTypes.cast(call.name() + "($0)", type));
            return call.settings().hiveCompatible() ? whole : call.cast(whole, BIGINT);
        });
    }

    private static double truncate(double value, long places) {
        int digits = Ints.constrainToRange(Ints.saturatedCast(places), -MAX_PLACES, MAX_PLACES);
        double scaled = value * Math.pow(10, digits);
        if (!Double.isFinite(scaled)) {
            return value;
        }
        return (scaled < 0 ? Math.ceil(scaled) : Math.floor(scaled)) * Math.pow(10, -digits);
    }

    /** With constant places, the result keeps only those. */
    private static RexNode decimal(FunctionCall written, RoundingMode mode) {
        FunctionCall call = written.count() == 2 ? written : written.with(List.of(written.argument(0), Rex.bigint(0)));
        DataType input = call.type(0);
        Long constant = Rex.isConstant(call.argument(1)) ? (Long) call.constant(1) : null;
        int scale = constant == null
                ? input.scale()
                : Ints.constrainToRange(Ints.saturatedCast(constant), 0, input.scale());
        DataType type = input.equals(DataType.LEGACY_DECIMAL)
                ? input
                : Coercion.boundedDecimal(input.integerDigits() + 1, scale);
        String shortcut = constant != null && constant >= 0
                ? "TRY_CAST(" + call.name() + "($0, " + scale + ") AS " + DuckTypes.name(type) + ")"
                : null;
        RexNode rounded = call.computed(type, shortcut, arguments -> {
            int places = Ints.constrainToRange(Ints.saturatedCast(arguments.integer(1)), -MAX_PLACES, input.scale());
            return call.orBadValue(
                    Values.fit(arguments.decimal(0).setScale(places, mode), type),
                    () -> ArithmeticOperators.overflow(call));
        });
        return shortcut == null || mode != RoundingMode.HALF_UP
                ? rounded
                : Computations.forManyRows(
                        rounded, DecimalShortcuts.roundedByEstimate("$0", input, scale, type, shortcut));
    }
}

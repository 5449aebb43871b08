package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.functions.Patterns.ANY_DECIMAL;
import static dev.mincompute.sql.functions.Patterns.AS_DOUBLE;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.DOUBLE;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.TypePattern;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;

/** Medians, percentiles and histograms of numbers. */
final class PercentileAggregates {
    private static final DataType DOUBLES = DataType.array(DOUBLE);
    private static final long DEFAULT_ACCURACY = 10_000;

    /** One share of the rows, or an array of them. */
    private static final TypePattern SHARES = TypePattern.described(
            "DOUBLE or ARRAY<DOUBLE>",
            (type, coercion) -> type.is(Kind.ARRAY)
                    ? AS_DOUBLE.match(type.element(), coercion).map(DataType::array)
                    : AS_DOUBLE.match(type, coercion));

    private PercentileAggregates() {}

    static void declare(FunctionLibrary library) {
        library.aggregate("median")
                .takes(DOUBLE)
                .bind(call -> quantile(call, "quantile_cont", DOUBLE, call.argument(0), 0.5));
        library.aggregate("median").takes(ANY_DECIMAL).bindCostly(PercentileAggregates::decimalMedian);
        library.aggregate("percentile")
                .takes(BIGINT, SHARES)
                .bind(call -> quantile(
                        call, "quantile_cont", call.type(1), call.cast(call.argument(0), DOUBLE), shares(call, 1)));
        library.aggregate("percentile_cont")
                .takes(AS_DOUBLE, AS_DOUBLE)
                .optionally(BOOLEAN)
                .bind(PercentileAggregates::continuous);
        library.aggregate("percentile_disc")
                .takes(Patterns.COMPARABLE, AS_DOUBLE)
                .optionally(BOOLEAN)
                .bind(PercentileAggregates::discrete);
        library.aggregate("percentile_approx")
                .takes(AS_DOUBLE, SHARES)
                .optionally(ANY, BIGINT)
                .bindCostly(PercentileAggregates::approximate);
        library.aggregate("numeric_histogram")
                .takes(BIGINT, AS_DOUBLE)
                .optionally(AS_DOUBLE)
                .bindCostly(PercentileAggregates::histogram);
    }

    private static RexNode quantile(
            FunctionCall call, String duckFunction, DataType result, RexNode value, Object shares) {
        return NativeAggregate.of(duckFunction)
                .withConstant(shares, shares instanceof List ? DOUBLES : DOUBLE)
                .apply(call, result, value);
    }

    /** A Double or a list of them, each from 0 to 1. */
    private static Object shares(FunctionCall call, int index) {
        Object shares = call.constant(index);
        List<?> each = shares instanceof List<?> list ? list : Collections.singletonList(shares);
        if (shares == null
                || each.isEmpty()
                || !each.stream().allMatch(share -> share instanceof Double p && p >= 0 && p <= 1)) {
            throw call.error("the percentile of function " + call.name() + " must be from 0 to 1");
        }
        return shares;
    }

    /** The mean of the middle values from below and from above, which DuckDB would cut to the input's scale. */
    private static RexNode decimalMedian(FunctionCall call) {
        DataType input = call.type(0);
        DataType type = Sums.averageType(input);
        RexNode lower = quantile(call, "quantile_disc", input, call.argument(0), 0.5);
        RexNode negatedUpper = quantile(call, "quantile_disc", input, call.sql(input, "-$0"), 0.5);
        return call.with(List.of(lower, negatedUpper))
                .java(
                        type,
                        arguments -> Sums.fitted(
                                call,
                                arguments
                                        .decimal(0)
                                        .subtract(arguments.decimal(1))
                                        .divide(BigDecimal.valueOf(2)),
                                type));
    }

    private static RexNode continuous(FunctionCall call) {
        if (!ranksNulls(call)) {
            return quantile(call, "quantile_cont", DOUBLE, call.argument(0), shares(call, 1));
        }
        return withNulls(call, """
                invoke(lambda place: invoke(lambda below, above: coalesce(below + (above - below) * (place - floor(place)), above), \
                $0[CAST(floor(place) AS BIGINT) + 1], $0[CAST(ceil(place) AS BIGINT) + 1]), (len($0) - 1) * $1)""");
    }

    private static RexNode discrete(FunctionCall call) {
        return ranksNulls(call)
                ? withNulls(call, "$0[greatest(1, len($0) - CAST(floor(len($0) - len($0) * $1) AS BIGINT))]")
                : quantile(call, "quantile_disc", call.type(0), call.argument(0), shares(call, 1));
    }

    private static boolean ranksNulls(FunctionCall call) {
        return call.count() == 3 && Boolean.FALSE.equals(call.constant(2));
    }

    /** A template over all the values in ascending order, NULLs first, and the share. */
    private static RexNode withNulls(FunctionCall call, String template) {
        DataType array = DataType.array(call.type(0));
        RexNode sorted = Rex.sql(array, ListSql.ascending("$0"), call.aggregate(array, "list", call.argument(0)));
        return call.site()
                .oncePerPartition(Rex.sql(call.type(0), template, sorted, Rex.literal(shares(call, 1), DOUBLE)));
    }

    /** Of three arguments, the second is a weight unless it is a constant and an integer accuracy follows. */
    private static RexNode approximate(FunctionCall written) {
        boolean weighted = written.count() == 4
                || (written.count() == 3 && !(written.type(2).isInteger() && Rex.isConstant(written.argument(1))));
        int sharesAt = weighted ? 2 : 1;
        DataType type = SHARES.match(
                        written.type(sharesAt), written.environment().coercion())
                .orElseThrow(() -> written.wrongType(sharesAt, SHARES.toString()));
        if (weighted && written.type(1).is(Kind.ARRAY)) {
            throw written.noOverload();
        }
        FunctionCall call =
                written.convertedTo(weighted ? List.of(DOUBLE, DOUBLE, type, BIGINT) : List.of(DOUBLE, type, BIGINT));
        Object shares = shares(call, sharesAt);
        long accuracy =
                call.count() > sharesAt + 1 ? call.integerConstant(sharesAt + 1, 1, Long.MAX_VALUE) : DEFAULT_ACCURACY;
        return overBins(
                call,
                call.arguments().subList(0, sharesAt),
                accuracy,
                Rex.literal(shares, type),
                type,
                bins -> shares instanceof List<?> each
                        ? each.stream()
                                .map(share -> bins.quantile((Double) Objects.requireNonNull(share)))
                                .toList()
                        : (Object) bins.quantile((Double) shares));
    }

    private static RexNode histogram(FunctionCall call) {
        long most = call.integerConstant(0, 1, Long.MAX_VALUE);
        return overBins(
                call,
                call.arguments().subList(1, call.count()),
                most,
                call.argument(0),
                DataType.map(DOUBLE, DOUBLE),
                Bins::heights);
    }

    /**
     * Applies a function to the histogram of a value and, if there is one, its weight.
     *
     * @param parameter the constant that the function closes over. As an operand, it tells one call from another.
     */
    private static RexNode overBins(
            FunctionCall call,
            List<RexNode> point,
            long most,
            RexNode parameter,
            DataType result,
            Function<Bins, Object> function) {
        boolean weighted = point.size() == 2;
        RexNode each = weighted
                ? Rex.sql(DOUBLES, "CASE WHEN isfinite($0) AND $1 > 0 THEN [$0, $1] END", point)
                : Rex.sql(DOUBLE, "CASE WHEN isfinite($0) THEN $0 END", point);
        // DuckDB sorts faster than Java.
        RexNode points = Rex.sql(
                DOUBLES, weighted ? "flatten($0)" : "list_sort($0)", CollectingAggregates.gather(call, each, each));
        return call.with(List.of(points, Rex.bigint(most), parameter))
                .java(result, arguments -> function.apply(new Bins(arguments.list(0), weighted, most)));
    }
}

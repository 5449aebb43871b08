package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY_DECIMAL;
import static dev.mincompute.sql.functions.Patterns.ANY_INTEGER;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.DOUBLE;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** SUM and AVG. A result outside its type is NULL, or in strict mode an error. */
final class Sums {
    /** A billion numbers of this many digits add up within DECIMAL's 38, so DuckDB's sum of them cannot overflow. */
    private static final int SAFE_DIGITS = 29;

    private static final int EXTRA_AVERAGE_SCALE = 4;

    private Sums() {}

    static void declare(FunctionLibrary library) {
        library.aggregate("sum")
                .takes(ANY_INTEGER)
                .bind(call -> Rex.withRule(integerSum(call), BoundedArithmetic::wholeToInteger));
        library.aggregate("avg").takes(ANY_INTEGER).bind(call -> call.aggregate(DOUBLE, "avg", call.argument(0)));
        library.aggregate("sum", "avg")
                .takes(DOUBLE)
                .bind(call -> finite(call, call.aggregate(DOUBLE, call.name(), call.argument(0))));
        library.aggregate("sum").takes(ANY_DECIMAL).bind(Sums::decimalSum);
        library.aggregate("avg").takes(ANY_DECIMAL).bindCostly(Sums::decimalAverage);
    }

    /** The type of a sum of such numbers. */
    static DataType typeOf(DataType number) {
        if (!number.is(Kind.DECIMAL)) {
            return number.isInteger() ? BIGINT : DOUBLE;
        }
        return number.equals(DataType.LEGACY_DECIMAL)
                ? number
                : DataType.decimal(DataType.MAX_PRECISION, number.scale());
    }

    /** The type of an average of such decimals. */
    static DataType averageType(DataType decimal) {
        if (decimal.equals(DataType.LEGACY_DECIMAL)) {
            return decimal;
        }
        int scale = Math.min(decimal.scale() + EXTRA_AVERAGE_SCALE, DataType.DECIMAL.scale());
        return Coercion.boundedDecimal(decimal.integerDigits(), Math.max(decimal.scale(), scale));
    }

    /** A DOUBLE aggregate, which only the Hive-compatible edition lets be infinite or NaN. */
    static RexNode finite(FunctionCall call, RexNode result) {
        return call.settings().hiveCompatible() ? result : ArithmeticOperators.finite(call, result);
    }

    /** The sum, in Java, of the numbers that are not NULL, as a value of {@link #typeOf} their type. */
    static @Nullable Object total(FunctionCall call, List<?> numbers, DataType type) {
        if (type.is(Kind.DOUBLE)) {
            double sum = 0;
            for (Object number : numbers) {
                sum += number == null ? 0 : ((Number) number).doubleValue();
            }
            return Double.isFinite(sum) || call.settings().hiveCompatible()
                    ? (Object) sum
                    : call.badValue(ArithmeticOperators.overflow(call));
        }
        BigDecimal sum = exactSum(numbers);
        if (type.is(Kind.DECIMAL)) {
            return fitted(call, sum, type);
        }
        boolean fits = sum.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) <= 0;
        return fits || call.settings().hiveCompatible()
                ? (Object) sum.longValue()
                : call.badValue(ArithmeticOperators.overflow(call));
    }

    static @Nullable Object fitted(FunctionCall call, BigDecimal number, DataType type) {
        BigDecimal fitted = Values.fit(number, type);
        return fitted != null ? fitted : call.badValue(ArithmeticOperators.overflow(call));
    }

    /** DuckDB sums integers in 128 bits. */
    private static RexNode integerSum(FunctionCall call) {
        FunctionCall wide =
                call.with(List.of(call.aggregate(typeOf(Coercion.asDecimal(BIGINT)), "sum", call.argument(0))));
        if (call.settings().hiveCompatible()) {
            return wide.sql(
                    BIGINT,
                    "CAST((($0 + 9223372036854775808) & 18446744073709551615) - 9223372036854775808 AS BIGINT)");
        }
        return wide.sqlOrFail(
                BIGINT, "nullif(TRY_CAST($0 AS BIGINT), -9223372036854775808)", ArithmeticOperators.overflow(call));
    }

    private static RexNode decimalSum(FunctionCall call) {
        DataType type = typeOf(call.type(0));
        List<RexNode> parts = decimalParts(call);
        if (parts.size() == 1) {
            return parts.get(0);
        }
        RexNode exact = call.with(parts).javaWith(type, arguments -> fitted(call, sumOfParts(arguments, 0), type));
        return Rex.withRule(
                Rex.sql(type, "CASE WHEN $1 IS NULL THEN $0 ELSE $2 END", parts.get(0), parts.get(1), exact),
                (rebuilt, operands) -> operands.get(1).isNull() ? operands.get(0) : null);
    }

    /** DuckDB's own average of decimals is a DOUBLE. */
    private static RexNode decimalAverage(FunctionCall call) {
        DataType type = averageType(call.type(0));
        List<RexNode> operands = new ArrayList<>(decimalParts(call));
        operands.add(0, call.aggregate(BIGINT, "count", call.argument(0)));
        RexNode average = call.with(operands).javaWith(type, arguments -> {
            BigDecimal count = BigDecimal.valueOf(arguments.integer(0));
            return count.signum() == 0
                    ? null
                    : Values.fitOrRefuse(
                            sumOfParts(arguments, 1).divide(count, type.scale(), RoundingMode.HALF_UP), type);
        });
        return Rex.withRule(
                average,
                (rebuilt, parts) -> parts.stream().skip(2).allMatch(Bounded::isNull)
                        ? BoundedArithmetic.quotient(parts.get(1), parts.get(0), type)
                        : null);
    }

    /** DuckDB's sum of the values of safe size and, if the type has room for others, a list of those. */
    private static List<RexNode> decimalParts(FunctionCall call) {
        DataType type = call.type(0);
        RexNode value = call.argument(0);
        if (type.storedPrecision() <= SAFE_DIGITS) {
            return List.of(call.aggregate(typeOf(type), "sum", value));
        }
        BigDecimal bound =
                BigDecimal.ONE.movePointRight(SAFE_DIGITS - type.scale()).setScale(type.scale());
        return List.of(
                NativeAggregate.of("sum").where(isSafe(value, bound, true)).apply(call, typeOf(type), value),
                NativeAggregate.of("list").where(isSafe(value, bound, false)).apply(call, DataType.array(type), value));
    }

    /** Whether the value is of safe size, or whether it is not. For NULL it may give either, since no sum counts NULL. */
    private static RexNode isSafe(RexNode value, BigDecimal bound, boolean safe) {
        DataType type = Rex.typeOf(value);
        RexNode test = Rex.sql(
                DataType.BOOLEAN,
                safe ? "$0 BETWEEN $1 AND $2" : "$0 NOT BETWEEN $1 AND $2",
                value,
                Rex.literal(bound.negate(), type),
                Rex.literal(bound, type));
        return Rex.withRule(test, (rebuilt, operands) -> {
            Bounds values = operands.get(0).bounds();
            return values != null && Bounds.within(bound).contains(values)
                    ? new Bounded(Rex.literal(safe, DataType.BOOLEAN), null)
                    : null;
        });
    }

    private static BigDecimal sumOfParts(Arguments arguments, int first) {
        BigDecimal sum = arguments.nullable(first) == null ? BigDecimal.ZERO : arguments.decimal(first);
        boolean hasLarge = arguments.count() > first + 1 && arguments.nullable(first + 1) != null;
        return hasLarge ? sum.add(exactSum(arguments.list(first + 1))) : sum;
    }

    private static BigDecimal exactSum(List<?> numbers) {
        BigDecimal sum = BigDecimal.ZERO;
        for (Object number : numbers) {
            if (number != null) {
                sum = sum.add(number instanceof Long integer ? BigDecimal.valueOf(integer) : (BigDecimal) number);
            }
        }
        return sum;
    }
}

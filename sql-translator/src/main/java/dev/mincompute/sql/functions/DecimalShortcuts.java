package dev.mincompute.sql.functions;

import static dev.mincompute.sql.duckdb.DuckTypes.LONG_DIGITS;

import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** DuckDB forms of DECIMAL arithmetic, each of which gives the exact answer, rounded half up, or NULL. */
final class DecimalShortcuts {
    /** With more fraction digits, everyday products would overflow in DuckDB, and each overflow is slow. */
    private static final int MAX_PRODUCT_SCALE = 24;

    /** Most values of a DECIMAL(38,18) are this short. */
    private static final DataType EVERYDAY = DataType.decimal(18, 6);

    /** With so many places, everyday values take more than 64 bits. */
    private static final int LONG_SCALE = 14;

    private DecimalShortcuts() {}

    /** A form that needs no second way, if the result's type holds every result unrounded. */
    static @Nullable String whereAllFits(String operator, DataType left, DataType right, DataType type) {
        boolean fits = switch (operator) {
            case "+", "-" -> type.integerDigits() > Math.max(left.integerDigits(), right.integerDigits());
            case "*" ->
                type.integerDigits() >= left.integerDigits() + right.integerDigits()
                        && type.scale() == left.scale() + right.scale();
            default -> false;
        };
        if (!fits || type.equals(DataType.LEGACY_DECIMAL)) {
            return null;
        }
        return DuckTypes.cast(operator.equals("*") ? times("$0", left, "$1", right) : "$0 " + operator + " $1", type);
    }

    /** @param manyRows whether a longer form is worth planning */
    static @Nullable String of(String operator, DataType left, DataType right, DataType type, boolean manyRows) {
        String exact = switch (operator) {
            case "+", "-" ->
                tried(DuckTypes.cast("$0", type) + " " + operator + " " + DuckTypes.cast("$1", type), type);
            case "*" -> product("$0", left, "$1", right, type);
            case "/" -> quotient("$0", left, "$1", right, type);
            default -> remainder(left, right, type);
        };
        return exact != null || operator.equals("%") ? exact : ofEverydayValues(operator, left, right, type, manyRows);
    }

    /**
     * A quicker start for a form that rounds a long fraction half up. DuckDB divides 128 bits one at a time, also for a
     * cast to DOUBLE, but not for an average. So this rounds that, and takes it if it is off by less than half a unit.
     *
     * @return null if the general form is no slower
     */
    static @Nullable String roundedByEstimate(String value, DataType from, int places, DataType to, String general) {
        int digits = Math.min(
                Math.min(from.storedPrecision() - from.scale(), to.storedPrecision() - to.scale()) - 1,
                CastShortcuts.DOUBLE_DIGITS - places);
        if (from.storedPrecision() <= LONG_DIGITS
                || from.scale() < LONG_SCALE
                || places >= from.scale()
                || digits < 1) {
            return null;
        }
        return """
                coalesce(CASE WHEN abs(%1$s) < %2$s THEN invoke(lambda near: \
                CASE WHEN abs(%1$s - %3$s) < %4$s THEN %5$s END, %6$s) END, %7$s)""".formatted(
                        value,
                        DuckLiterals.of(BigDecimal.TEN.pow(digits), from),
                        DuckTypes.cast("near", from),
                        DuckLiterals.of(BigDecimal.valueOf(5, places + 1), from),
                        DuckTypes.cast("near", to),
                        DuckTypes.cast("list_avg([" + value + "])", DataType.decimal(LONG_DIGITS, places)),
                        general);
    }

    /** DuckDB would compute in DOUBLE if no DECIMAL held both operands. */
    private static @Nullable String remainder(DataType left, DataType right, DataType type) {
        int digits = Math.max(left.integerDigits(), right.integerDigits()) + Math.max(left.scale(), right.scale());
        return digits > DataType.MAX_PRECISION ? null : DuckTypes.cast("$0 % nullif($1, 0)", type);
    }

    /** Narrows operands of long types, where that loses no digit. */
    private static @Nullable String ofEverydayValues(
            String operator, DataType left, DataType right, DataType type, boolean manyRows) {
        DataType first = narrowed(left);
        DataType second = narrowed(right);
        String result =
                operator.equals("*") ? product("a", first, "b", second, type) : quotient("a", first, "b", second, type);
        return result == null
                ? null
                : "invoke(lambda a, b: CASE WHEN a = $0 AND b = $1 THEN " + result + " END, "
                        + narrowing("$0", left, manyRows) + ", " + narrowing("$1", right, manyRows) + ")";
    }

    private static String narrowing(String value, DataType from, boolean manyRows) {
        DataType to = narrowed(from);
        String cast = "TRY_CAST(" + value + " AS " + DuckTypes.name(to) + ")";
        return manyRows ? Objects.requireNonNullElse(roundedByEstimate(value, from, to.scale(), to, cast), cast) : cast;
    }

    private static DataType narrowed(DataType type) {
        return Coercion.boundedDecimal(
                Math.min(type.integerDigits(), EVERYDAY.integerDigits()), Math.min(type.scale(), EVERYDAY.scale()));
    }

    private static @Nullable String product(String a, DataType left, String b, DataType right, DataType type) {
        return left.scale() + right.scale() > MAX_PRODUCT_SCALE ? null : tried(times(a, left, b, right), type);
    }

    /** DuckDB multiplies two 64-bit operands in 64 bits, whether the product fits or not. */
    static String times(String a, DataType left, String b, DataType right) {
        boolean widens = Math.max(left.storedPrecision(), right.storedPrecision()) <= LONG_DIGITS
                && left.storedPrecision() + right.storedPrecision() > LONG_DIGITS;
        return (widens ? DuckTypes.cast(a, DataType.decimal(LONG_DIGITS + 1, left.scale())) : a) + " * " + b;
    }

    /**
     * DuckDB divides decimals as DOUBLE, and 128-bit integers slowly. So this corrects the DOUBLE's quotient once by its
     * exact remainder, and takes the result only if what then remains is less than half a unit of its last place.
     */
    private static @Nullable String quotient(String a, DataType left, String b, DataType right, DataType type) {
        int exactScale = type.scale() + right.scale();
        if (exactScale < left.scale()
                || left.integerDigits() + exactScale >= DataType.MAX_PRECISION
                || Math.max(left.precision(), right.precision()) > LONG_DIGITS + 1) {
            return null;
        }
        DataType exact = DataType.decimal(DataType.MAX_PRECISION, exactScale);
        UnaryOperator<String> timesDivisor = factor -> DuckTypes.cast(times(factor, type, b, right), exact);
        UnaryOperator<String> remainder =
                quotient -> "(" + DuckTypes.cast(a, exact) + " - " + timesDivisor.apply(quotient) + ")";
        UnaryOperator<String> estimate = dividend -> DuckTypes.cast(dividend + " / nullif(" + b + ", 0)", type);
        String unit = DuckLiterals.of(BigDecimal.ONE.movePointLeft(type.scale()), type);
        String checked = "CASE WHEN abs(" + remainder.apply("closer") + ") * 2 < abs(" + timesDivisor.apply(unit)
                + ") THEN closer END";
        String corrected = DuckTypes.cast("rough + " + estimate.apply(remainder.apply("rough")), type);
        return "TRY(invoke(lambda rough: invoke(lambda closer: " + checked + ", " + corrected + "), "
                + estimate.apply(a) + "))";
    }

    private static String tried(String value, DataType type) {
        return "TRY(" + DuckTypes.cast(value, type) + ")";
    }
}

package dev.mincompute.sql.functions;

import static dev.mincompute.sql.duckdb.DuckTypes.LONG_DIGITS;

import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** DuckDB forms of DECIMAL arithmetic, each of which gives the exact answer, rounded half up, or NULL. */
final class DecimalShortcuts {
    /** With more fraction digits, everyday products would overflow in DuckDB, and each overflow is slow. */
    private static final int MAX_PRODUCT_SCALE = 24;

    /** Most values of a DECIMAL(38,18) are this short. */
    private static final DataType EVERYDAY = DataType.decimal(18, 6);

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

    static @Nullable String of(String operator, DataType left, DataType right, DataType type) {
        String exact = switch (operator) {
            case "+", "-" ->
                tried(DuckTypes.cast("$0", type) + " " + operator + " " + DuckTypes.cast("$1", type), type);
            case "*" -> product("$0", left, "$1", right, type);
            case "/" -> quotient("$0", left, "$1", right, type);
            default -> remainder(left, right, type);
        };
        return exact != null || operator.equals("%") ? exact : ofEverydayValues(operator, left, right, type);
    }

    /** DuckDB would compute in DOUBLE if no DECIMAL held both operands. */
    private static @Nullable String remainder(DataType left, DataType right, DataType type) {
        int digits = Math.max(left.integerDigits(), right.integerDigits()) + Math.max(left.scale(), right.scale());
        return digits > DataType.MAX_PRECISION ? null : DuckTypes.cast("$0 % nullif($1, 0)", type);
    }

    /** Narrows operands of long types, where that loses no digit. */
    private static @Nullable String ofEverydayValues(String operator, DataType left, DataType right, DataType type) {
        DataType first = narrowed(left);
        DataType second = narrowed(right);
        String result =
                operator.equals("*") ? product("a", first, "b", second, type) : quotient("a", first, "b", second, type);
        return result == null
                ? null
                : "invoke(lambda a, b: CASE WHEN a = $0 AND b = $1 THEN " + result + " END, TRY_CAST($0 AS "
                        + DuckTypes.name(first) + "), TRY_CAST($1 AS " + DuckTypes.name(second) + "))";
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

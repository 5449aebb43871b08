package dev.mincompute.sql.functions;

import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** DuckDB forms of the common casts, each of which gives {@link ValueCast}'s answer or NULL. */
final class CastShortcuts {
    /** Where DuckDB prints a DOUBLE without an exponent. */
    private static final String IS_PLAIN = "(abs($0) BETWEEN 1e-4 AND 1e15 OR $0 = 0)";

    /** Up to this precision, a DECIMAL's digits and its power of ten are both exact in a DOUBLE. */
    static final int DOUBLE_DIGITS = 15;

    /** With this many digits, a DOUBLE's error is far below a hundredth of the last one. */
    private static final int DIGITS_CLEAR_OF_ERROR = 12;

    private CastShortcuts() {}

    static @Nullable String of(DataType from, DataType to, Settings settings) {
        return switch (to.kind()) {
            case BOOLEAN -> from.isText() ? "$0 <> ''" : from.isNumeric() ? "$0 <> 0" : null;
            case TINYINT, SMALLINT, INT, BIGINT -> toInteger(from, to);
            case DOUBLE -> toDouble(from);
            case DECIMAL -> toDecimal(from, to);
            case STRING -> toText(from, settings);
            case VECTOR ->
                from.element().isFloating()
                        ? "invoke(lambda elements: "
                                + when(
                                        "len(elements) = " + to.precision() + " AND "
                                                + VectorFunctions.areFinite("elements"),
                                        "elements")
                                + ", " + tryCast("$0", to) + ")"
                        : null;
            case VARCHAR -> from.isText() ? "left($0, " + to.precision() + ")" : null;
            case DATE, DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> toTemporal(from, to, new ClockSql(settings.zone()));
            default -> null;
        };
    }

    private static @Nullable String toInteger(DataType from, DataType to) {
        if (from.isText()) {
            // DuckDB would also round 1.6 and read 1_000. Printing the number back is the quicker test.
            return "invoke(lambda number: "
                    + when(
                            "strlen($0) <= 18 AND (CAST(number AS VARCHAR) = $0 OR regexp_full_match($0, '-?[0-9]+'))",
                            "number")
                    + ", " + tryCast("$0", to) + ")";
        }
        if (from.isInteger()) {
            return tryCast("$0", to);
        }
        if (from.isFloating()) {
            return when("abs($0) < 9e18", tryCast("trunc($0)", to));
        }
        return from.is(Kind.DECIMAL)
                ? "nullif(" + tryCast("trunc($0)", to) + ", " + DuckLiterals.of(Long.MIN_VALUE, DataType.BIGINT) + ")"
                : null;
    }

    private static @Nullable String toDouble(DataType from) {
        if (from.isText()) {
            // DuckDB would also read 1_000, +-1, inf and nan.
            return when(
                    "NOT contains($0, '_') AND NOT contains($0, '+')",
                    "invoke(lambda number: " + when("isfinite(number)", "number") + ", TRY_CAST($0 AS DOUBLE))");
        }
        if (from.is(Kind.DECIMAL)) {
            return decimalToDouble(from);
        }
        return from.is(Kind.BOOLEAN) ? "CAST($0 AS DOUBLE)" : null;
    }

    private static String decimalToDouble(DataType from) {
        String direct = "CAST($0 AS DOUBLE)";
        String byText = "CAST(CAST($0 AS VARCHAR) AS DOUBLE)";
        if (from.precision() <= DOUBLE_DIGITS) {
            return direct;
        }
        if (from.scale() >= DOUBLE_DIGITS) {
            return byText;
        }
        BigDecimal limit = BigDecimal.TEN.pow(DOUBLE_DIGITS - from.scale()).setScale(from.scale());
        return "CASE WHEN abs($0) < " + DuckLiterals.of(limit, from) + " THEN " + direct + " ELSE " + byText + " END";
    }

    private static @Nullable String toDecimal(DataType from, DataType to) {
        // One digit is spare, since DuckDB lets rounding carry past the precision.
        int digits = to.integerDigits() - 1;
        if (digits < 1) {
            return null;
        }
        if (from.isText()) {
            return when("regexp_full_match($0, '-?[0-9]{1," + digits + "}(\\.[0-9]{1,18})?')", tryCast("$0", to));
        }
        if (from.is(Kind.DOUBLE)) {
            return doubleToDecimal(to, digits);
        }
        if (!from.isInteger() && !from.is(Kind.DECIMAL)) {
            return null;
        }
        DataType exact = Coercion.asDecimal(from);
        return exact.integerDigits() <= digits
                ? tryCast("$0", to)
                : when(
                        "abs(" + DuckTypes.cast("$0", exact) + ") < "
                                + DuckLiterals.of(BigDecimal.TEN.pow(digits), exact),
                        tryCast("$0", to));
    }

    /** The service rounds a DOUBLE's shortest text. Rounding the number itself is the same, except near a tie. */
    private static String doubleToDecimal(DataType to, int digits) {
        String byText = when(IS_PLAIN + " AND abs($0) < 1e" + digits, tryCast("CAST($0 AS VARCHAR)", to));
        int exactDigits = Math.min(digits, DIGITS_CLEAR_OF_ERROR - to.scale());
        if (exactDigits < 1) {
            return byText;
        }
        String scaled = "$0 * 1e" + to.scale();
        // DuckDB converts a DOUBLE to more than 18 digits slowly.
        DataType narrow = DataType.decimal(Math.min(to.precision(), DuckTypes.LONG_DIGITS), to.scale());
        return "CASE WHEN abs($0) < 1e" + exactDigits + " AND abs(" + scaled + " - round(" + scaled
                + ")) < 0.49e0 THEN " + DuckTypes.cast(tryCast("$0", narrow), to) + " ELSE " + byText + " END";
    }

    private static @Nullable String toText(DataType from, Settings settings) {
        String text = "CAST($0 AS VARCHAR)";
        return switch (from.kind()) {
            case BOOLEAN -> settings.hiveCompatible() ? text : "upper(" + text + ")";
            case DOUBLE -> when(IS_PLAIN, text);
            case DECIMAL -> decimalText(from, text, settings);
            case DATE -> when("$0 >= DATE '0001-01-01'", text);
            case DATETIME -> clockText(from, "strftime(clock, '%Y-%m-%d %H:%M:%S')", settings);
            case TIMESTAMP, TIMESTAMP_NTZ -> when("$0['n'] = 0", clockText(from, "CAST(clock AS VARCHAR)", settings));
            default -> null;
        };
    }

    /** Without integer digits, DuckDB leaves out the zero before the point. */
    private static @Nullable String decimalText(DataType from, String text, Settings settings) {
        if (from.integerDigits() == 0) {
            return null;
        }
        return from.scale() > 0 && settings.trimsDecimalZeros()
                ? "invoke(lambda digits: CASE WHEN suffix(digits, '0') THEN rtrim(rtrim(digits, '0'), '.') ELSE digits END, "
                        + text + ")"
                : text;
    }

    private static String clockText(DataType from, String text, Settings settings) {
        return ClockSql.with(
                new ClockSql(settings.zone()).reading("$0", from), when("clock >= TIMESTAMP '0001-01-01'", text));
    }

    private static @Nullable String toTemporal(DataType from, DataType to, ClockSql clocks) {
        if (from.isText()) {
            return to.is(Kind.DATE) ? ClockSql.spelledDate("$0") : clocks.value(ClockSql.spelledTime("$0"), to, "0");
        }
        if (!from.isTemporal()) {
            return null;
        }
        boolean precise = from.is(Kind.TIMESTAMP) || from.is(Kind.TIMESTAMP_NTZ);
        String reading = clocks.reading("$0", from);
        return clocks.value(
                precise && to.is(Kind.DATETIME) ? ClockSql.with(reading, DateUnit.MILLISECOND.truncateSql()) : reading,
                to,
                precise ? "$0['n']" : "0");
    }

    private static String tryCast(String value, DataType to) {
        return "TRY_CAST(" + value + " AS " + DuckTypes.name(to) + ")";
    }

    private static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }
}

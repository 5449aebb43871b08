package dev.mincompute.sql.functions;

import static dev.mincompute.sql.duckdb.DuckTypes.LONG_DIGITS;
import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Integer and DECIMAL operations on operands whose bounds rule out an overflow; see {@link Bounded.Rule}. */
final class BoundedArithmetic {
    /** DuckDB holds a shorter DECIMAL in 32 bits or less, and would convert it again for each operation. */
    private static final int MIN_LONG_DIGITS = 10;

    private BoundedArithmetic() {}

    /** For {@code + - *}; any other operator stays as it is. */
    static RexNode operation(String operator, RexNode call) {
        return Rex.withRule(
                call, (rebuilt, operands) -> compute(operator, Rex.typeOf(rebuilt), operands.get(0), operands.get(1)));
    }

    /** For the conversion of a number to an integer or DECIMAL type. */
    static @Nullable Bounded cast(RexNode call, List<Bounded> operands) {
        Bounded value = operands.get(0);
        Bounds bounds = value.bounds();
        DataType from = Rex.typeOf(value.node());
        DataType to = Rex.typeOf(call);
        if (bounds == null || !bounds.fit(to)) {
            return null;
        }
        if (from.is(Kind.DOUBLE) && to.isInteger()) {
            return new Bounded(sql(to, "trunc($0)", value.node()), whole(bounds));
        }
        if (!(from.isInteger() || (from.is(Kind.DECIMAL) && to.is(Kind.DECIMAL) && from.scale() <= to.scale()))) {
            return null;
        }
        if (to.isInteger()) {
            return new Bounded(as(value, to), bounds);
        }
        boolean sameDigits = from.is(Kind.DECIMAL) && from.scale() == to.scale();
        return new Bounded(as(value, to), sameDigits ? value.compact() : as(value, compactType(bounds, to)), bounds);
    }

    /** For FLOOR or CEIL of a DOUBLE. */
    static @Nullable Bounded roundedToWhole(RexNode call, List<Bounded> operands) {
        Bounds bounds = operands.get(0).bounds();
        return bounds == null ? null : new Bounded(call, whole(bounds));
    }

    /** For the conversion of a whole number to an integer type. */
    static @Nullable Bounded wholeToInteger(RexNode call, List<Bounded> operands) {
        Bounded value = operands.get(0);
        return value.fits(Rex.typeOf(call)) ? new Bounded(as(value, Rex.typeOf(call)), value.bounds()) : null;
    }

    /** For a template that gives one of its operands, and has only conditions besides. */
    static @Nullable Bounded choice(RexNode call, List<Bounded> operands) {
        DataType type = Rex.typeOf(call);
        Predicate<Bounded> isResult = operand -> Rex.typeOf(operand.node()).equals(type);
        Bounds bounds = Bounded.union(operands.stream().filter(isResult).toList());
        if (bounds == null || !type.is(Kind.DECIMAL)) {
            return new Bounded(call, bounds);
        }
        // As wide as the widest result that is computed, since DuckDB narrows a DECIMAL slowly.
        DataType compact = operands.stream()
                .filter(isResult.and(operand -> !Rex.isConstant(operand.node())))
                .map(operand -> Rex.typeOf(operand.compact()))
                .reduce(compactType(bounds, type), (one, other) -> one.precision() >= other.precision() ? one : other);
        List<RexNode> narrowed = operands.stream()
                .map(operand -> isResult.test(operand) ? as(operand, compact) : operand.node())
                .toList();
        return widened(Rex.call(requireNonNull(Rex.formOf(call)), compact, narrowed), type, bounds);
    }

    /**
     * A DECIMAL quotient by long division in two steps of 64 bits, which is NULL where the divisor is zero. Null if the
     * values may be too long for that.
     */
    static @Nullable Bounded quotient(Bounded dividend, Bounded divisor, DataType type) {
        Bounds above = dividend.bounds();
        Bounds below = divisor.bounds();
        if (above == null || below == null) {
            return null;
        }
        int dividendScale = Rex.typeOf(dividend.node()).scale();
        int divisorScale = Rex.typeOf(divisor.node()).scale();
        int shift = type.scale() + divisorScale - dividendScale;
        int first = Math.min(shift, LONG_DIGITS - above.digits(dividendScale));
        int second = shift - first;
        Bounds bounds = Bounds.within(above.magnitude().movePointRight(divisorScale));
        if (first < 0
                || second > type.scale()
                || type.scale() > LONG_DIGITS
                || below.digits(divisorScale) + second > LONG_DIGITS
                || !bounds.fit(type)) {
            return null;
        }
        // Twice the quotient, cut towards zero, is odd exactly where rounding goes up.
        String rounded = "invoke(lambda twice: twice - twice // 2, %s * "
                + BigInteger.TEN.pow(second).shiftLeft(1) + " // $1)";
        DataType wide = DataType.decimal(LONG_DIGITS + 1, type.scale());
        String template = second == 0
                ? inUnits(rounded.formatted("$0"), 0, DataType.decimal(type.scale() + 1, type.scale()))
                : "invoke(lambda whole: " + inUnits("whole", second, wide) + " + "
                        + inUnits(rounded.formatted("($0 - whole * $1)"), 0, wide) + ", $0 // $1)";
        return new Bounded(
                sql(
                        type,
                        template,
                        sql(DataType.BIGINT, "$0 * " + BigInteger.TEN.pow(first), unscaled(dividend)),
                        Rex.sql(DataType.BIGINT, "nullif($0, 0)", unscaled(divisor))),
                bounds);
    }

    private static @Nullable Bounded compute(String operator, DataType type, Bounded left, Bounded right) {
        Bounds first = left.bounds();
        Bounds second = right.bounds();
        if (first == null || second == null) {
            return null;
        }
        Bounds bounds = switch (operator) {
            case "+" -> first.plus(second);
            case "-" -> first.minus(second);
            case "*" -> first.times(second);
            default -> null;
        };
        if (bounds == null || !bounds.fit(type)) {
            return null;
        }
        String plain = "$0 " + operator + " $1";
        if (type.isInteger()) {
            return new Bounded(sql(type, plain, left.node(), right.node()), bounds);
        }
        RexNode a = shortest(left);
        RexNode b = shortest(right);
        DataType one = Rex.typeOf(a);
        DataType other = Rex.typeOf(b);
        if (!operator.equals("*")) {
            DataType sum =
                    Coercion.boundedDecimal(Math.max(one.integerDigits(), other.integerDigits()) + 1, type.scale());
            return left.fits(sum) && right.fits(sum) ? widened(sql(sum, plain, a, b), type, bounds) : null;
        }
        if (one.scale() + other.scale() != type.scale()) {
            return null;
        }
        if (Math.max(
                        Math.max(one.precision(), other.precision()),
                        Math.max(bounds.digits(type.scale()), type.scale() + 1))
                > LONG_DIGITS) {
            return new Bounded(sql(type, DecimalShortcuts.times("$0", one, "$1", other), a, b), bounds);
        }
        DataType product = DataType.decimal(Math.min(LONG_DIGITS, one.precision() + other.precision()), type.scale());
        return widened(sql(product, plain, a, b), type, bounds);
    }

    /** The value in a type that holds it unrounded. */
    static RexNode as(Bounded value, DataType type) {
        return Rex.typeOf(value.node()).equals(type) ? value.node() : DuckTypes.cast(value.compact(), type);
    }

    private static Bounded widened(RexNode compact, DataType type, Bounds bounds) {
        return new Bounded(DuckTypes.cast(compact, type), compact, bounds);
    }

    /** A literal costs nothing to narrow. */
    private static RexNode shortest(Bounded value) {
        DataType type = Rex.typeOf(value.node());
        return Rex.formOf(value.node()) instanceof Form.Literal literal
                ? Rex.literal(literal.value(), compactType(requireNonNull(value.bounds()), type))
                : value.compact();
    }

    private static DataType compactType(Bounds bounds, DataType type) {
        int digits = Math.max(Math.max(bounds.digits(type.scale()), type.scale()), MIN_LONG_DIGITS);
        return digits > LONG_DIGITS || digits > type.precision() ? type : DataType.decimal(digits, type.scale());
    }

    /** The digits of a number that has at most 18, as a BIGINT. */
    private static RexNode unscaled(Bounded value) {
        int scale = Rex.typeOf(value.node()).scale();
        RexNode number = value.compact();
        if (scale == 0) {
            boolean wasInteger = Rex.operands(number).size() == 1
                    && Rex.typeOf(Rex.operands(number).get(0)).isInteger()
                    && number.equals(DuckTypes.cast(Rex.operands(number).get(0), Rex.typeOf(number)));
            return DuckTypes.cast(wasInteger ? Rex.operands(number).get(0) : number, DataType.BIGINT);
        }
        DataType factor = DataType.decimal(scale + 1, 0);
        String power = DuckLiterals.of(BigDecimal.TEN.pow(scale), factor);
        boolean isShort = requireNonNull(value.bounds()).digits(scale) + scale <= LONG_DIGITS;
        if (!isShort) {
            return sql(DataType.BIGINT, DecimalShortcuts.times("$0", Rex.typeOf(number), power, factor), number);
        }
        boolean isWide = Rex.typeOf(number).precision() > LONG_DIGITS;
        return sql(DataType.BIGINT, "$0 * " + power, isWide ? as(value, DataType.decimal(LONG_DIGITS, scale)) : number);
    }

    /** A BIGINT count of the place that is so far above the type's last, as a DECIMAL of the type's scale. */
    private static String inUnits(String count, int places, DataType type) {
        String unit = DuckLiterals.of(BigDecimal.ONE.movePointLeft(type.scale() - places), type);
        return DuckTypes.cast(count, DataType.decimal(LONG_DIGITS, 0)) + " * " + unit;
    }

    private static Bounds whole(Bounds bounds) {
        return new Bounds(
                bounds.least().setScale(0, RoundingMode.FLOOR),
                bounds.greatest().setScale(0, RoundingMode.CEILING));
    }

    private static RexNode sql(DataType type, String template, RexNode... operands) {
        return Rex.sql(type, DuckTypes.cast(template, type), List.of(operands), Form.Trait.PROPAGATES_NULL);
    }
}

package dev.mincompute.sql.functions;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Exact DECIMAL arithmetic: Java defines it, and {@link DecimalShortcuts} does most of the work.
 *
 * <p>The service does not document result types. These follow Hive's, with at most 18 fraction digits unless an
 * operand has more.
 */
final class DecimalArithmetic {
    private static final int USUAL_MAX_SCALE = 18;
    private static final int MIN_QUOTIENT_SCALE = 6;

    private DecimalArithmetic() {}

    /** Binds {@code + - * / %} over two DECIMAL arguments. */
    static RexNode bind(FunctionCall call) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        DataType type = resultType(call.name(), left, right);
        String exact = DecimalShortcuts.whereAllFits(call.name(), left, right, type);
        if (exact != null && !call.arguments().stream().allMatch(Rex::isConstant)) {
            return BoundedArithmetic.operation(call.name(), call.sql(type, exact));
        }
        RexNode result = computed(call, call.name(), type, DecimalShortcuts.of(call.name(), left, right, type, false));
        return Computations.forManyRows(
                call.name().equals("/")
                        ? Rex.withRule(result, (rebuilt, operands) -> quotient(call, operands, type))
                        : BoundedArithmetic.operation(call.name(), result),
                DecimalShortcuts.of(call.name(), left, right, type, true));
    }

    private static @Nullable Bounded quotient(FunctionCall call, List<Bounded> operands, DataType type) {
        Bounded divisor = operands.get(1);
        Bounds bounds = divisor.bounds();
        boolean mayFail =
                call.settings().strict() && (bounds == null || bounds.contains(Bounds.within(BigDecimal.ZERO)));
        return mayFail ? null : BoundedArithmetic.quotient(operands.get(0), divisor, type);
    }

    /** The operation on the call's two DECIMAL arguments, rounded to the given type. */
    static RexNode inJava(FunctionCall call, String operator, DataType type) {
        return computed(call, operator, type, null);
    }

    private static RexNode computed(FunctionCall call, String operator, DataType type, @Nullable String shortcut) {
        // A result that an operand's type could hold overflows only because of the type chosen here.
        int operandDigits = Math.max(call.type(0).integerDigits(), call.type(1).integerDigits());
        return call.computed(type, shortcut, arguments -> {
            BigDecimal exact = compute(operator, arguments.decimal(0), arguments.decimal(1), type.scale());
            if (exact != null && Values.integerDigits(exact) <= operandDigits) {
                return Values.fitOrRefuse(exact, type);
            }
            return call.orBadValue(
                    exact == null ? null : Values.fit(exact, type), () -> ArithmeticOperators.overflow(call));
        });
    }

    private static DataType resultType(String operator, DataType left, DataType right) {
        if (left.equals(DataType.LEGACY_DECIMAL) || right.equals(DataType.LEGACY_DECIMAL)) {
            return DataType.LEGACY_DECIMAL;
        }
        int widerScale = Math.max(left.scale(), right.scale());
        int maxScale = Math.max(USUAL_MAX_SCALE, widerScale);
        return switch (operator) {
            case "*" ->
                Coercion.boundedDecimal(
                        left.integerDigits() + right.integerDigits() + 1,
                        Math.min(maxScale, left.scale() + right.scale()));
            case "/" ->
                Coercion.boundedDecimal(
                        left.integerDigits() + right.scale(),
                        Math.min(maxScale, Math.max(MIN_QUOTIENT_SCALE, left.scale() + right.precision() + 1)));
            case "%" -> Coercion.boundedDecimal(Math.min(left.integerDigits(), right.integerDigits()), widerScale);
            default -> Coercion.boundedDecimal(Math.max(left.integerDigits(), right.integerDigits()) + 1, widerScale);
        };
    }

    static @Nullable BigDecimal compute(String operator, BigDecimal left, BigDecimal right, int scale) {
        return switch (operator) {
            case "+" -> left.add(right);
            case "-" -> left.subtract(right);
            case "*" -> left.multiply(right);
            case "/" -> right.signum() == 0 ? null : left.divide(right, scale, RoundingMode.HALF_UP);
            default -> right.signum() == 0 ? null : left.remainder(right);
        };
    }
}

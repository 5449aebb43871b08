package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.functions.Patterns.ANY_INTEGER;
import static dev.mincompute.sql.functions.Patterns.ANY_NUMBER;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.DOUBLE;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.time.Duration;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** {@code + - * / % DIV}. An overflow or a zero divisor gives NULL, or an error in strict mode. */
final class ArithmeticOperators {
    private ArithmeticOperators() {}

    static void declare(FunctionLibrary library) {
        library.scalar("+", "-", "*", "/", "%").takes(ANY, ANY).bind(ArithmeticOperators::binary);
        library.scalar("div")
                .takes(ANY_INTEGER, ANY_INTEGER)
                .bind(call -> call.allAs(BIGINT).sqlOrFail(BIGINT, "TRY($0 // nullif($1, 0))", overflow(call)));
        library.scalar("+").takes(ANY_NUMBER).bind(call -> call.argument(0));
        library.scalar("+").takes(DOUBLE).bind(call -> call.argument(0));
        // DuckDB would negate the least constant of a type in a wider one.
        library.scalar("-")
                .takes(ANY_NUMBER)
                .bind(call -> call.sqlOrFail(
                        call.type(0),
                        call.type(0).isInteger() ? "TRY(" + DuckLiterals.of(0L, call.type(0)) + " - $0)" : "-$0",
                        overflow(call)));
        library.scalar("-").takes(DOUBLE).sql(DOUBLE, "-$0");
        for (DataType interval : List.of(DataType.INTERVAL_YEAR_MONTH, DataType.INTERVAL_DAY_TIME)) {
            library.scalar("+").takes(interval).bind(call -> call.argument(0));
            library.scalar("-")
                    .takes(interval)
                    .bind(call -> call.computed(
                            interval,
                            "-$0",
                            arguments -> arguments.get(0) instanceof Duration length
                                    ? length.negated()
                                    : (Object) (-arguments.integer(0))));
        }
    }

    static SqlException overflow(FunctionCall call) {
        return RuntimeErrors.overflow("the result of " + call.name() + " is out of range, or its divisor is zero");
    }

    private static RexNode binary(FunctionCall call) {
        if (IntervalArithmetic.appliesTo(call)) {
            return IntervalArithmetic.bind(call);
        }
        DataType left = operandType(call, 0);
        DataType right = operandType(call, 1);
        boolean inexact = left.isFloating() || right.isFloating();
        DataType wider = Coercion.widerNumber(left, right);
        DataType type = inexact && wider.is(Kind.DECIMAL) ? DOUBLE : wider;
        if (type.is(Kind.DECIMAL)) {
            return DecimalArithmetic.bind(
                    call.convertedTo(List.of(Coercion.asDecimal(left), Coercion.asDecimal(right))));
        }
        if (call.name().equals("/")) {
            return floating(call.allAs(DOUBLE), DOUBLE);
        }
        return type.isInteger()
                ? BoundedArithmetic.operation(call.name(), integer(call.allAs(type), type))
                : floating(call.allAs(type), type);
    }

    /** Text is read as DOUBLE, and a bare NULL takes the other operand's type. */
    private static DataType operandType(FunctionCall call, int index) {
        DataType type = call.type(index).is(Kind.VOID) ? call.type(1 - index) : call.type(index);
        if (type.isText() || type.is(Kind.VOID)) {
            return DOUBLE;
        }
        if (!type.isNumeric()) {
            throw call.noOverload();
        }
        return type;
    }

    private static RexNode integer(FunctionCall call, DataType type) {
        String operation = call.name().equals("%") ? "$0 % nullif($1, 0)" : "$0 " + call.name() + " $1";
        if (call.settings().hiveCompatible() && !call.name().equals("%")) {
            return call.computed(
                    type, null, arguments -> wrapped(call.name(), arguments.integer(0), arguments.integer(1), type));
        }
        // Negating twice overflows on -2^63, which is not a BIGINT.
        String template = type.is(Kind.BIGINT) ? "TRY(0 - (0 - (" + operation + ")))" : "TRY(" + operation + ")";
        return call.sqlOrFail(type, template, overflow(call));
    }

    private static long wrapped(String operator, long left, long right, DataType type) {
        long result = switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            default -> left * right;
        };
        return switch (type.kind()) {
            case TINYINT -> (byte) result;
            case SMALLINT -> (short) result;
            case INT -> (int) result;
            default -> result;
        };
    }

    private static RexNode floating(FunctionCall call, DataType type) {
        boolean divides = call.name().equals("/") || call.name().equals("%");
        if (call.settings().hiveCompatible()) {
            return call.sql(type, "$0 " + call.name() + (divides ? " nullif($1, 0)" : " $1"));
        }
        return finite(call, call.sql(type, "$0 " + call.name() + " $1"));
    }

    /** The value, unless it is infinite or NaN: the service has neither outside Hive mode. */
    static RexNode finite(FunctionCall call, RexNode value) {
        return call.with(List.of(value))
                .sqlOrFail(Rex.typeOf(value), "CASE WHEN isfinite($0) THEN $0 END", overflow(call));
    }
}

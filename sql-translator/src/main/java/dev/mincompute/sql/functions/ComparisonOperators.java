package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.duckdb.WideComparisons;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.ValueCast;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/** {@code = <> < <= > >= <=>}, IN and BETWEEN. */
final class ComparisonOperators {
    /** The service refuses to compare a DATETIME column with a constant of another layout. A test for blanks is left NULL. */
    private static final Pattern DATETIME_OR_BLANK =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,3})?| *");

    private ComparisonOperators() {}

    static void declare(FunctionLibrary library) {
        for (Form.Comparator comparator : Form.Comparator.values()) {
            library.scalar(comparator.symbol()).takes(ANY, ANY).bind(call -> compare(call, comparator));
        }
        library.scalar("in").takes(ANY, ANY).thenAny(ANY).bind(ComparisonOperators::membership);
        library.scalar("between").takes(ANY, ANY, ANY).bind(ComparisonOperators::range);
        library.scalar("is null").takes(ANY).bind(call -> Rex.isNull(call.argument(0)));
    }

    private static RexNode compare(FunctionCall call, Form.Comparator comparator) {
        DataType type = comparedType(call);
        if (type.is(Kind.DECIMAL) && losesDigits(call, type)) {
            if (comparator == Form.Comparator.NULL_SAFE_EQUAL
                    || (comparator.isEquality() && call.arguments().stream().noneMatch(Rex::isConstant))) {
                return Rex.call(
                        new Form.Comparison(comparator, false),
                        BOOLEAN,
                        call.arguments().stream()
                                .map(side -> digits(call, side, type))
                                .toList());
            }
            ValueCast cast = call.environment().valueCast();
            DataType leftType = call.type(0);
            DataType rightType = call.type(1);
            String narrowed = WideComparisons.sql("TRY_CAST($0 AS %1$s)", comparator.symbol(), "TRY_CAST($1 AS %1$s)")
                    .formatted(DuckTypes.name(type));
            boolean exact = Rex.typesOf(call.arguments()).stream()
                    .allMatch(side -> side.isInteger() || (side.is(Kind.DECIMAL) && side.scale() <= type.scale()));
            RexNode comparison = call.computed(BOOLEAN, exact ? narrowed : null, arguments -> {
                BigDecimal left = cast.toUnboundedDecimal(arguments.get(0), leftType, Coercion.asDecimal(leftType));
                BigDecimal right = cast.toUnboundedDecimal(arguments.get(1), rightType, Coercion.asDecimal(rightType));
                return (left == null || right == null) ? null : comparator.holds(left.compareTo(right));
            });
            return Rex.withRule(
                    comparison,
                    (rebuilt, sides) -> exact && sides.stream().allMatch(side -> side.fits(type))
                            ? new Bounded(
                                    Rex.call(
                                            new Form.Comparison(comparator, false),
                                            BOOLEAN,
                                            sides.stream()
                                                    .map(side -> BoundedArithmetic.as(side, type))
                                                    .toList()),
                                    null)
                            : null);
        }
        boolean tolerant = type.is(Kind.DOUBLE) && !call.settings().hiveCompatible();
        return Rex.call(new Form.Comparison(comparator, tolerant), BOOLEAN, comparable(call, type));
    }

    /** Text that is the same for equal numbers, even those too large for the type, and so can be the key of a join. */
    private static RexNode digits(FunctionCall call, RexNode value, DataType type) {
        DataType from = Rex.typeOf(value);
        ValueCast cast = call.environment().valueCast();
        String narrowed = CastShortcuts.of(from, type, call.settings());
        return Computations.of(
                "digits",
                DataType.STRING,
                List.of(value),
                narrowed == null ? null : "CAST(" + narrowed + " AS VARCHAR)",
                arguments -> {
                    BigDecimal number = cast.toUnboundedDecimal(requireNonNull(arguments[0]), from, type);
                    if (number == null) {
                        return null;
                    }
                    return Values.integerDigits(number) > type.integerDigits()
                            ? number.stripTrailingZeros().toString()
                            : number.setScale(type.scale()).toPlainString();
                });
    }

    /** Unlike standard SQL, a NULL bound gives NULL even where the other bound rules the value out. */
    private static RexNode range(FunctionCall call) {
        RexNode within = Rex.and(List.of(
                call.invoke(">=", call.argument(0), call.argument(1)),
                call.invoke("<=", call.argument(0), call.argument(2))));
        List<RexNode> bounds = call.arguments().subList(1, 3);
        if (bounds.stream()
                .allMatch(bound -> Rex.isConstant(bound)
                        && !(Rex.formOf(bound) instanceof Form.Literal literal && literal.value() == null))) {
            return within;
        }
        return call.with(List.of(bounds.get(0), bounds.get(1), within))
                .sql(BOOLEAN, "CASE WHEN $0 IS NOT NULL AND $1 IS NOT NULL THEN $2 END");
    }

    private static RexNode membership(FunctionCall call) {
        DataType type = comparedType(call);
        long listedKinds = Rex.typesOf(call.arguments()).stream()
                .skip(1)
                .filter(listed -> !listed.is(Kind.VOID))
                .map(listed -> listed.isInteger() ? Kind.BIGINT : listed.isText() ? Kind.STRING : listed.kind())
                .distinct()
                .count();
        if (listedKinds > 1 && !call.settings().newTypes()) {
            throw call.error("the values of an IN list must have one type in the 1.0 edition");
        }
        if (type.is(Kind.DECIMAL) && losesDigits(call, type)) {
            return Rex.or(call.arguments().stream()
                    .skip(1)
                    .map(value -> call.invoke("=", call.argument(0), value))
                    .toList());
        }
        List<RexNode> operands = comparable(call, type);
        boolean presentLiterals = operands.stream()
                .skip(1)
                .allMatch(value -> Rex.formOf(value) instanceof Form.Literal literal && literal.value() != null);
        return Rex.call(new Form.InList(presentLiterals), BOOLEAN, operands);
    }

    private static DataType comparedType(FunctionCall call) {
        DataType type = call.comparisonType(call.arguments());
        if (type.is(Kind.TIMESTAMP)
                && Rex.typesOf(call.arguments()).stream()
                        .anyMatch(operand -> operand.is(Kind.DATE) || operand.is(Kind.DATETIME))) {
            throw call.noOverload();
        }
        if (type.is(Kind.DATETIME)
                && call.settings().newTypes()
                && !call.settings().hiveCompatible()
                && !call.arguments().stream().allMatch(Rex::isConstant)) {
            for (int i = 0; i < call.count(); i++) {
                if (call.type(i).isText()
                        && Rex.isConstant(call.argument(i))
                        && call.constant(i) instanceof String text
                        && !DATETIME_OR_BLANK.matcher(text).matches()) {
                    throw CompileErrors.whilePlanning(ValueCast.notDatetime(text));
                }
            }
        }
        return type;
    }

    private static boolean losesDigits(FunctionCall call, DataType common) {
        return Rex.typesOf(call.arguments()).stream()
                .anyMatch(type -> Coercion.asDecimal(type).integerDigits() > common.integerDigits());
    }

    /** The arguments in the type they are compared in. DuckDB holds all text alike, so a text column stays bare and can prune. */
    private static List<RexNode> comparable(FunctionCall call, DataType type) {
        boolean padded = Rex.typesOf(call.arguments()).stream().anyMatch(argument -> argument.is(Kind.CHAR));
        return call.arguments().stream()
                .map(argument -> {
                    if (!type.isText() || !Rex.typeOf(argument).isText()) {
                        return OrderKeys.of(Casts.forComparison(argument, type, call.environment()));
                    }
                    return padded && !Rex.typeOf(argument).is(Kind.CHAR)
                            ? Rex.sql(DataType.STRING, "rtrim($0, ' ')", argument)
                            : argument;
                })
                .toList();
    }
}

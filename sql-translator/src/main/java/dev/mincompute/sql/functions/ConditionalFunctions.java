package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.STRING;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Functions that choose among their arguments. An argument that is not chosen is not evaluated. */
final class ConditionalFunctions {
    /** Each choice that continues another copies its operands, so a long series starts anew now and then. */
    private static final int MOST_CONTINUED_OPERANDS = 256;

    private ConditionalFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("case").takes(ANY, ANY, ANY).thenAny(ANY).bind(ConditionalFunctions::choose);
        library.scalar("if").takes(BOOLEAN, ANY, ANY).bind(ConditionalFunctions::choose);
        library.scalar("coalesce").takes(ANY).thenAny(ANY).bind(ConditionalFunctions::coalesce);
        library.scalar("nvl").takes(ANY, ANY).bind(ConditionalFunctions::coalesce);
        library.scalar("nullif").takes(ANY, ANY).bind(ConditionalFunctions::nullIfEqual);
        library.scalar("decode").takes(ANY, ANY, ANY).thenAny(ANY).bind(ConditionalFunctions::decode);
        library.scalar("ordinal").takes(BIGINT, ANY).thenAny(ANY).bind(ConditionalFunctions::nthSmallest);
        library.scalar("failif").takes(BOOLEAN, STRING).bind(ConditionalFunctions::failIf);
    }

    private static RexNode nthSmallest(FunctionCall call) {
        List<RexNode> values = call.arguments().subList(1, call.count());
        DataType type = call.comparisonType(values);
        String outOfRange =
                call.badValueSql(RuntimeErrors.invalidArgument(call.name(), "the position is out of range"));
        return Rex.sql(
                type,
                "CASE WHEN $0 NOT BETWEEN 1 AND %d THEN %s ELSE %s[$0] END"
                        .formatted(values.size(), outOfRange, ListSql.ascending("$1")),
                call.argument(0),
                ArrayFunctions.listOf(type, call.with(values).allAs(type).arguments()));
    }

    private static RexNode failIf(FunctionCall call) {
        RexNode failure = call.with(List.of(call.argument(1))).javaWith(BOOLEAN, message -> {
            throw RuntimeErrors.invalidArgument(Objects.toString(message.nullable(0), "NULL"));
        });
        return Rex.sql(BOOLEAN, "CASE WHEN $0 THEN $1 WHEN NOT $0 THEN true END", call.argument(0), failure);
    }

    private static RexNode nullIfEqual(FunctionCall call) {
        DataType type = call.type(0);
        RexNode equal = call.invoke("=", call.argument(0), call.argument(1));
        if (RexUtil.isDeterministic(call.argument(0))
                || !call.comparisonType(call.arguments()).equals(type)) {
            return Rex.sql(type, "CASE WHEN $0 THEN NULL ELSE $1 END", equal, call.argument(0));
        }
        // A random value must be drawn once, for the test and the result.
        return Rex.sql(
                type,
                "CASE WHEN $0 = $1 THEN NULL ELSE $0 END",
                call.allAs(type).arguments());
    }

    /** After the tested value, the arguments alternate between a value to match and its result; a default may follow. */
    private static RexNode decode(FunctionCall call) {
        IntPredicate isCompared = i -> i == 0 || (i % 2 == 1 && i < call.count() - 1);
        DataType compared = call.comparisonType(argumentsWhere(call, isCompared));
        DataType result = call.commonType(argumentsWhere(call, isCompared.negate()));
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 1; i < call.count(); i++) {
            sql.append(isCompared.test(i) ? " WHEN $0 IS NOT DISTINCT FROM $" : i % 2 == 0 ? " THEN $" : " ELSE $")
                    .append(i);
        }
        List<RexNode> operands = IntStream.range(0, call.count())
                .mapToObj(i -> isCompared.test(i)
                        ? Casts.forComparison(call.argument(i), compared, call.environment())
                        : call.cast(call.argument(i), result))
                .toList();
        return Rex.sql(result, sql + " END", operands);
    }

    private static List<RexNode> argumentsWhere(FunctionCall call, IntPredicate position) {
        return IntStream.range(0, call.count())
                .filter(position)
                .mapToObj(call::argument)
                .toList();
    }

    /** The arguments alternate between a condition and its result, and end with the default. */
    private static RexNode choose(FunctionCall call) {
        int last = call.count() - 1;
        IntPredicate isResult = i -> i % 2 == 1 || i == last;
        DataType type = call.commonType(argumentsWhere(call, isResult));
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i <= last; i++) {
            if (!isResult.test(i) && !call.environment().coercion().isImplicit(call.type(i), BOOLEAN)) {
                throw call.error("expect a BOOLEAN expression");
            }
            operands.add(call.cast(call.argument(i), isResult.test(i) ? type : BOOLEAN));
        }
        // A choice in the default continues this one: DuckDB plans one long CASE far faster than nested ones.
        List<RexNode> continued = Rex.operands(operands.get(last));
        if (Rex.formOf(operands.get(last)) instanceof Form.Template nested
                && continued.size() <= MOST_CONTINUED_OPERANDS
                && nested.sql().equals(caseTemplate(continued.size()))) {
            operands.remove(last);
            operands.addAll(continued);
        }
        return Rex.withRule(Rex.sql(type, caseTemplate(operands.size()), operands), BoundedArithmetic::choice);
    }

    private static String caseTemplate(int operands) {
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i < operands; i++) {
            sql.append(i == operands - 1 ? " ELSE $" : i % 2 == 1 ? " THEN $" : " WHEN $")
                    .append(i);
        }
        return sql.append(" END").toString();
    }

    private static RexNode coalesce(FunctionCall call) {
        DataType type = call.commonType(call.arguments());
        if (type.is(Kind.VOID)) {
            throw call.noOverload();
        }
        String template = "coalesce(" + Rex.placeholders(0, call.count(), ", ") + ")";
        return Rex.withRule(Rex.sql(type, template, call.allAs(type).arguments()), BoundedArithmetic::choice);
    }
}

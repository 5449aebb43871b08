package dev.mincompute.sql.algebra;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** Builds and inspects scalar expressions. Only AND, OR, NOT and IS NULL are Calcite's own operators. */
public final class Rex {
    static final RexBuilder BUILDER = new RexBuilder(CalciteTypes.FACTORY);

    private Rex() {}

    public static RexNode call(Form form, DataType type, List<RexNode> operands) {
        RelDataType calciteType = CalciteTypes.toCalcite(type);
        return BUILDER.makeCall(calciteType, new FormOperator(form, calciteType, null), operands);
    }

    /** The same call, with a cheaper form for some operands. A literal needs none. */
    public static RexNode withRule(RexNode call, Bounded.Rule rule) {
        Form form = formOf(call);
        return form == null || form instanceof Form.Literal
                ? call
                : BUILDER.makeCall(call.getType(), new FormOperator(form, call.getType(), rule), operands(call));
    }

    public static Bounded.@Nullable Rule ruleOf(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof FormOperator operator
                ? operator.rule()
                : null;
    }

    public static RexNode literal(@Nullable Object value, DataType type) {
        return call(new Form.Literal(value), type, List.of());
    }

    public static RexNode string(String text) {
        return literal(text, DataType.STRING);
    }

    public static RexNode bigint(long number) {
        return literal(number, DataType.BIGINT);
    }

    /** A DuckDB expression over the operands; see {@link Form.Template}. */
    public static RexNode sql(DataType type, String template, RexNode... operands) {
        return sql(type, template, List.of(operands));
    }

    public static RexNode sql(DataType type, String template, List<RexNode> operands, Form.Trait... traits) {
        return call(new Form.Template(template, Set.of(traits)), type, operands);
    }

    /** {@code $from, …, $(to-1)} with the separator between them, for a template of any number of operands. */
    public static String placeholders(int from, int to, String separator) {
        return IntStream.range(from, to).mapToObj(i -> "$" + i).collect(joining(separator));
    }

    public static RexNode column(int index, DataType type) {
        return new RexInputRef(index, CalciteTypes.toCalcite(type));
    }

    public static RexNode column(RelNode input, int index) {
        return RexInputRef.of(index, input.getRowType());
    }

    public static List<RexNode> columns(RelNode input) {
        return IntStream.range(0, input.getRowType().getFieldCount())
                .mapToObj(i -> column(input, i))
                .toList();
    }

    public static RexNode and(List<RexNode> conditions) {
        return connect(SqlStdOperatorTable.AND, conditions, true);
    }

    public static RexNode or(List<RexNode> conditions) {
        return connect(SqlStdOperatorTable.OR, conditions, false);
    }

    /** Turns {@code (a AND b) OR (a AND c)} into {@code a AND (b OR c)}, where {@code a} can be a join key or prune. */
    public static RexNode factored(RexNode condition) {
        if (condition.isA(SqlKind.AND)) {
            return and(operands(condition).stream().map(Rex::factored).toList());
        }
        if (!condition.isA(SqlKind.OR) || !RexUtil.isDeterministic(condition)) {
            return condition;
        }
        List<List<RexNode>> branches = operands(condition).stream()
                .<List<RexNode>>map(branch -> RexUtil.flattenAnd(List.of(branch)))
                .toList();
        List<RexNode> common = new ArrayList<>(branches.get(0));
        branches.forEach(common::retainAll);
        if (common.isEmpty()) {
            return condition;
        }
        // What can fail also stays in each branch, behind its guards there.
        List<RexNode> failing = common.stream().filter(Laziness::mayFail).toList();
        common.removeAll(failing);
        List<List<RexNode>> rests = branches.stream()
                .map(branch ->
                        branch.stream().filter(part -> !common.contains(part)).toList())
                .toList();
        if (rests.stream().noneMatch(List::isEmpty)) {
            common.add(or(rests.stream().map(Rex::and).toList()));
        }
        common.addAll(failing);
        return and(common);
    }

    public static RexNode not(RexNode condition) {
        if (condition.isA(SqlKind.IS_NULL)) {
            return logical(SqlStdOperatorTable.IS_NOT_NULL, operands(condition));
        }
        return logical(SqlStdOperatorTable.NOT, List.of(condition));
    }

    public static RexNode isNull(RexNode value) {
        return logical(SqlStdOperatorTable.IS_NULL, List.of(value));
    }

    public static DataType typeOf(RexNode node) {
        return CalciteTypes.fromCalcite(node.getType());
    }

    public static List<DataType> typesOf(List<RexNode> nodes) {
        return nodes.stream().map(Rex::typeOf).toList();
    }

    public static List<RexNode> operands(RexNode node) {
        return node instanceof RexCall call ? call.getOperands() : List.of();
    }

    /** The node's form; null for a column or one of Calcite's own nodes. */
    public static @Nullable Form formOf(RexNode node) {
        return node instanceof RexCall call && call.getOperator() instanceof FormOperator operator
                ? operator.form()
                : null;
    }

    public static int depth(RexNode node) {
        int deepest = 0;
        for (RexNode operand : operands(node)) {
            deepest = Math.max(deepest, depth(operand));
        }
        return deepest + 1;
    }

    public static boolean contains(RexNode node, Predicate<RexNode> test) {
        if (test.test(node)) {
            return true;
        }
        for (RexNode operand : operands(node)) {
            if (contains(operand, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean contains(RexNode node, Class<? extends Form> form) {
        return contains(node, part -> form.isInstance(formOf(part)));
    }

    public static boolean hasTrait(RexNode node, Form.Trait trait) {
        return contains(node, part -> {
            Form form = formOf(part);
            return form != null && form.traits().contains(trait);
        });
    }

    /** Whether the expression uses a variable that no lambda within it declares. */
    public static boolean hasFreeVariable(RexNode node) {
        return hasFreeVariable(node, List.of());
    }

    /** Whether the value is the same for every row, and can be known without reading a table. */
    public static boolean isConstant(RexNode node) {
        return RexUtil.isDeterministic(node)
                && !hasFreeVariable(node)
                && !contains(
                        node,
                        part -> part instanceof RexInputRef
                                || formOf(part) instanceof Form.Subquery
                                || formOf(part) instanceof Form.Aggregation
                                || formOf(part) instanceof Form.Over);
    }

    /** Whether every column that the expression uses is within one of the keys. */
    public static boolean dependsOnlyOn(RexNode node, List<RexNode> keys) {
        return keys.contains(node)
                || (!(node instanceof RexInputRef)
                        && operands(node).stream().allMatch(operand -> dependsOnlyOn(operand, keys)));
    }

    /** Replaces, from the top down, each part for which the function gives a replacement. */
    public static RexNode replace(RexNode node, Function<RexNode, @Nullable RexNode> replacement) {
        RexNode replaced = replacement.apply(node);
        if (replaced != null) {
            return replaced;
        }
        if (!(node instanceof RexCall call) || call.getOperands().isEmpty()) {
            return node;
        }
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            operands.add(replace(operand, replacement));
        }
        return call.clone(call.getType(), operands);
    }

    private static boolean hasFreeVariable(RexNode node, List<Form.Variable> declared) {
        Form form = formOf(node);
        if (form instanceof Form.Variable variable) {
            return !declared.contains(variable);
        }
        List<Form.Variable> inScope = form instanceof Form.Lambda lambda
                ? Stream.concat(declared.stream(), lambda.parameters().stream()).toList()
                : declared;
        return operands(node).stream().anyMatch(operand -> hasFreeVariable(operand, inScope));
    }

    private static RexNode connect(SqlOperator connective, List<RexNode> conditions, boolean ofNone) {
        return switch (conditions.size()) {
            case 0 -> BUILDER.makeLiteral(ofNone);
            case 1 -> conditions.get(0);
            default -> logical(connective, RexUtil.flatten(conditions, connective));
        };
    }

    private static RexNode logical(SqlOperator operator, List<RexNode> operands) {
        return BUILDER.makeCall(CalciteTypes.toCalcite(DataType.BOOLEAN), operator, operands);
    }
}

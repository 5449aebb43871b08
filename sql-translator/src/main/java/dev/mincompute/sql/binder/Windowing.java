package dev.mincompute.sql.binder;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Computes each window call as a column of its own, and applies QUALIFY. */
final class Windowing {
    private Windowing() {}

    static Clauses apply(Clauses clauses) {
        List<RexNode> windows = clauses.calls(Form.Over.class);
        List<RexNode> columns = Rex.columns(clauses.input());
        List<RexNode> inputs = new ArrayList<>(columns);
        List<RexNode> calls =
                windows.stream().map(window -> overColumns(window, inputs)).toList();
        RelNode extended = Relations.project(
                inputs.size() == columns.size() ? clauses.input() : project(clauses.input(), inputs),
                Stream.concat(columns.stream(), calls.stream()).toList());
        Map<RexNode, RexNode> results = new HashMap<>();
        windows.forEach(window -> results.put(window, Rex.column(extended, columns.size() + results.size())));
        return clauses.over(extended, node -> Rex.formOf(node) instanceof Form.Over ? results.get(node) : null)
                .afterQualify();
    }

    /** Evaluates a value that is the same throughout a partition on its first row alone. */
    static RexNode fromFirstRow(RexNode value, List<RexNode> partitionKeys) {
        if (!RexUtil.isDeterministic(value)) {
            return value;
        }
        DataType type = Rex.typeOf(value);
        RexNode position = overPartition("row_number", DataType.BIGINT, List.of(), partitionKeys);
        RexNode onFirstRow = Rex.sql(type, "CASE WHEN $0 = 1 THEN $1 END", position, value);
        return overPartition("any_value", type, List.of(onFirstRow), partitionKeys);
    }

    private static RexNode overPartition(String function, DataType type, List<RexNode> arguments, List<RexNode> keys) {
        Form.Aggregation call =
                new Form.Aggregation(function, arguments.size(), false, List.of(), false, false, List.of());
        return Rex.call(
                new Form.Over(call, keys.size(), List.of(), null),
                type,
                Stream.concat(arguments.stream(), keys.stream()).toList());
    }

    /** A projection whose expressions may hold window calls of their own, as those of {@link #fromFirstRow} do. */
    private static RelNode project(RelNode input, List<RexNode> expressions) {
        Clauses clauses = new Clauses(input, expressions, List.of(), List.of(), List.of());
        Clauses windowed = clauses.contain(Form.Over.class) ? apply(clauses) : clauses;
        return Relations.project(windowed.input(), windowed.outputs());
    }

    private static boolean isVolatileInDuckDb(RexNode value) {
        return !RexUtil.isDeterministic(value)
                || Rex.contains(
                        value,
                        part -> Rex.formOf(part) instanceof Form.Template template
                                && template.sql().contains("error("));
    }

    /**
     * Moves the call's computed operands to the inputs, since DuckDB takes no key that is random or can raise an error.
     * Other partition keys stay, where the planner can match filters with them.
     */
    private static RexNode overColumns(RexNode window, List<RexNode> inputs) {
        Form.Over over = (Form.Over) Objects.requireNonNull(Rex.formOf(window));
        int firstKey = over.function().operandCount();
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : Rex.operands(window)) {
            boolean isPartitionKey = operands.size() >= firstKey && operands.size() < firstKey + over.partitionKeys();
            boolean stays =
                    (isPartitionKey && !isVolatileInDuckDb(operand)) || Rex.formOf(operand) instanceof Form.Literal;
            if (!stays && !inputs.contains(operand)) {
                inputs.add(operand);
            }
            operands.add(stays ? operand : new RexInputRef(inputs.indexOf(operand), operand.getType()));
        }
        return ((RexCall) window).clone(window.getType(), operands);
    }
}

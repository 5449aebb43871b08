package dev.mincompute.sql.duckdb;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Laziness;
import dev.mincompute.sql.algebra.Rex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Splits deep expressions over nested selects, since DuckDB's time to plan one grows with the cube of its depth. Each
 * part that is lifted out becomes a further column, after those of the input.
 */
final class ExpressionLayers {
    private static final int MAX_DEPTH = 16;

    /** It also compares each expression of a select with all others that differ from it only within a lambda. */
    private static final int MOST_ALIKE = 64;

    private final int inputWidth;
    private final List<List<Lifted>> layers = new ArrayList<>();
    private final List<RexNode> expressions;
    private int liftedCount;

    private record Lifted(int column, RexNode expression) {}

    /**
     * @param layer how many layers must lie below the node
     * @param pure whether evaluating it on a row that would have skipped it can do no harm
     */
    private record Part(RexNode node, int depth, int layer, boolean pure) {}

    ExpressionLayers(List<RexNode> original, int inputWidth) {
        this.inputWidth = inputWidth;
        int perSelect = Math.max(MOST_ALIKE, 4 * inputWidth);
        int withLambdas = 0;
        List<RexNode> restated = new ArrayList<>();
        for (RexNode node : original) {
            Part part = split(node, false);
            int select = hasLambda(part.node()) ? withLambdas++ / perSelect : 0;
            restated.add(
                    select == 0
                            ? part.node()
                            : lift(part.node(), Math.max(part.layer(), select - 1))
                                    .node());
        }
        this.expressions = restated;
    }

    boolean isEmpty() {
        return layers.isEmpty();
    }

    /** The original expressions, over the input and the lifted columns. */
    List<RexNode> expressions() {
        return expressions;
    }

    /** The input with a select around it for each layer. A lifted column is carried only until it has been used. */
    Block over(Block input, ExpressionPrinter printer, Names names) {
        Block block = input;
        ImmutableBitSet passed = ImmutableBitSet.range(input.columns().size());
        List<Integer> carried = new ArrayList<>(passed.asList());
        Sql absent = Sql.column("NULL");
        List<Sql> columns = new ArrayList<>(input.columns());
        columns.addAll(Collections.nCopies(liftedCount, absent));
        for (List<Lifted> layer : layers) {
            for (Lifted lifted : layer) {
                columns.set(lifted.column(), printer.print(lifted.expression(), columns));
                carried.add(lifted.column());
                for (Integer used :
                        RelOptUtil.InputFinder.bits(lifted.expression()).except(passed)) {
                    carried.remove(used);
                    columns.set(used, absent);
                }
            }
            block = block.select(carried.stream().map(columns::get).toList()).nested(names);
            for (int i = 0; i < carried.size(); i++) {
                columns.set(carried.get(i), block.columns().get(i));
            }
        }
        return block.select(columns);
    }

    private Part split(RexNode node, boolean maybeSkipped) {
        Form form = Rex.formOf(node);
        List<RexNode> operands = Rex.operands(node);
        if (operands.isEmpty() || form instanceof Form.Lambda) {
            return new Part(node, 0, 0, !Rex.contains(node, ExpressionLayers::hasEffects));
        }
        boolean skipsOperands = Laziness.skipsOperands(node);
        List<RexNode> rewritten = new ArrayList<>(operands.size());
        int depth = 0;
        int layer = 0;
        boolean pure = !hasEffects(node);
        for (RexNode operand : operands) {
            Part part = split(operand, maybeSkipped || (skipsOperands && !rewritten.isEmpty()));
            rewritten.add(part.node());
            depth = Math.max(depth, part.depth());
            layer = Math.max(layer, part.layer());
            pure &= part.pure();
        }
        RexNode call = layer == 0 ? node : ((RexCall) node).clone(node.getType(), rewritten);
        if (depth < MAX_DEPTH || (maybeSkipped && !pure)) {
            return new Part(call, depth + 1, layer, pure);
        }
        return lift(call, layer);
    }

    private Part lift(RexNode call, int layer) {
        while (layer >= layers.size()) {
            layers.add(new ArrayList<>());
        }
        int column = inputWidth + liftedCount++;
        layers.get(layer).add(new Lifted(column, call));
        return new Part(new RexInputRef(column, call.getType()), 0, layer + 1, true);
    }

    /** The result of Java code is mostly held in one. */
    private static boolean hasLambda(RexNode node) {
        return Rex.contains(node, part -> {
            Form form = Rex.formOf(part);
            return form instanceof Form.Java
                    || (form instanceof Form.Template template && template.sql().contains("lambda "));
        });
    }

    private static boolean hasEffects(RexNode node) {
        return Laziness.raises(node) || Rex.formOf(node) instanceof Form.Subquery;
    }
}

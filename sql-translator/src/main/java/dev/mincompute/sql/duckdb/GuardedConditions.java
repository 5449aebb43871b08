package dev.mincompute.sql.duckdb;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Laziness;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.WrittenJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Restates the condition of a filter or a join so that a conjunct that can fail meets only rows that the ones before it
 * have let through. DuckDB takes a condition apart and runs the pieces in an order of its own.
 */
final class GuardedConditions {
    private GuardedConditions() {}

    static RexNode ofFilter(RexNode condition) {
        List<RexNode> optimized = new ArrayList<>();
        List<RexNode> others = new ArrayList<>();
        for (RexNode conjunct : inOrder(RelOptUtil.conjunctions(condition), 1)) {
            boolean fits = optimized.size() < ExpressionPrinter.MAX_OPTIMIZED_BRANCHES || becomesJoin(conjunct);
            (fits ? optimized : others).add(conjunct);
        }
        if (!others.isEmpty()) {
            optimized.add(ShortCircuits.anyHolds(List.of(Rex.and(others))));
        }
        return Rex.and(ShortCircuits.conditions(optimized));
    }

    /** The sides of a key are computed before the join, so each is guarded by the conditions on its own input. */
    static List<RexNode> ofJoin(List<RexNode> conjuncts, int leftColumns) {
        boolean keyed = conjuncts.stream().anyMatch(conjunct -> WrittenJoin.isKeyEquality(conjunct, leftColumns));
        List<RexNode> keys = new ArrayList<>();
        List<RexNode> others = new ArrayList<>();
        List<RexNode> onLeft = new ArrayList<>();
        List<RexNode> onRight = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            // Without an equality, DuckDB joins by ranges.
            if (keyed ? WrittenJoin.isKeyEquality(conjunct, leftColumns) : comparesSides(conjunct, leftColumns)) {
                List<RexNode> sides = Rex.operands(conjunct).stream()
                        .map(side -> Laziness.guarded(side, isOnLeft(side, leftColumns) ? onLeft : onRight))
                        .toList();
                keys.add(((RexCall) conjunct).clone(conjunct.getType(), sides));
                continue;
            }
            others.add(conjunct);
            if (!becomesJoin(conjunct) && isOnLeft(conjunct, leftColumns)) {
                onLeft.add(conjunct);
            } else if (!becomesJoin(conjunct) && isOnRight(conjunct, leftColumns)) {
                onRight.add(conjunct);
            }
        }
        keys.addAll(inOrder(others, keys.isEmpty() ? 1 : 0));
        return ShortCircuits.conditions(keys);
    }

    /** The columns that the conjuncts that can fail use. */
    static ImmutableBitSet columnsAtRisk(Join join) {
        List<RexNode> parts = RelOptUtil.conjunctions(join.getCondition()).stream()
                .flatMap(conjunct -> Rex.formOf(conjunct) instanceof Form.Comparison
                        ? Rex.operands(conjunct).stream()
                        : Stream.of(conjunct))
                .filter(Laziness::mayFail)
                .toList();
        return RelOptUtil.InputFinder.bits(parts, null);
    }

    /**
     * Makes one CASE of the conjuncts up to the last that can fail. Plain ones also stay outside it, where they skip
     * row groups.
     *
     * @param unguarded how many at the start have nothing before them
     */
    private static List<RexNode> inOrder(List<RexNode> conjuncts, int unguarded) {
        int end = conjuncts.size();
        while (end > unguarded && (becomesJoin(conjuncts.get(end - 1)) || !Laziness.mayFail(conjuncts.get(end - 1)))) {
            end--;
        }
        List<RexNode> ordered = new ArrayList<>();
        List<RexNode> free = new ArrayList<>();
        for (int i = 0; i < conjuncts.size(); i++) {
            RexNode conjunct = conjuncts.get(i);
            boolean inCase = end > unguarded && i < end && !becomesJoin(conjunct);
            if (inCase) {
                ordered.add(conjunct);
            }
            if (!inCase || isPlain(conjunct)) {
                free.add(conjunct);
            }
        }
        if (!ordered.isEmpty()) {
            free.add(ShortCircuits.anyHolds(List.of(Rex.and(ordered))));
        }
        return free;
    }

    /** A subquery, or a comparison with the query around it, would compare every pair of rows from within a CASE. */
    private static boolean becomesJoin(RexNode conjunct) {
        return Rex.contains(conjunct, Form.Subquery.class) || Rex.hasFreeVariable(conjunct);
    }

    private static boolean isPlain(RexNode conjunct) {
        List<RexNode> operands = Rex.operands(conjunct);
        return Rex.formOf(conjunct) instanceof Form.Comparison
                && operands.stream().anyMatch(RexInputRef.class::isInstance)
                && operands.stream().anyMatch(Rex::isConstant);
    }

    private static boolean comparesSides(RexNode conjunct, int leftColumns) {
        List<RexNode> sides = Rex.operands(conjunct);
        return Rex.formOf(conjunct) instanceof Form.Comparison
                && sides.stream().anyMatch(side -> isOnLeft(side, leftColumns) && !Rex.isConstant(side))
                && sides.stream().anyMatch(side -> isOnRight(side, leftColumns));
    }

    private static boolean isOnLeft(RexNode node, int leftColumns) {
        return RelOptUtil.InputFinder.bits(node).length() <= leftColumns;
    }

    private static boolean isOnRight(RexNode node, int leftColumns) {
        return RelOptUtil.InputFinder.bits(node).nextSetBit(0) >= leftColumns;
    }
}

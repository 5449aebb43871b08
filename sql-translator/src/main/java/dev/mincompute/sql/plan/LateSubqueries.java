package dev.mincompute.sql.plan;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.WrittenJoin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Moves conditions with subqueries above a series of inner joins. DuckDB orders the joins on each side of such a
 * condition apart, while from above the series it places the subquery itself, and may share its work with the joins.
 */
final class LateSubqueries {
    private LateSubqueries() {}

    static RelNode apply(RelNode relation) {
        RelNode current = Relations.mapInputs(relation, LateSubqueries::apply);
        if (!(current instanceof WrittenJoin join) || !join.isMovable()) {
            return current;
        }
        List<RexNode> early = new ArrayList<>();
        List<RexNode> late = new ArrayList<>();
        for (RexNode conjunct : RelOptUtil.conjunctions(join.getCondition())) {
            (isLate(conjunct) ? late : early).add(conjunct);
        }
        // The join must not fail on a row that the subquery would have removed.
        if (!early.stream().allMatch(LateSubqueries::comparesColumns)) {
            return join;
        }
        RelNode left = without(join.getLeft(), 0, late);
        RelNode right = without(join.getRight(), left.getRowType().getFieldCount(), late);
        return late.isEmpty()
                ? join
                : Relations.filter(
                        new WrittenJoin(left, right, Rex.and(early), JoinRelType.INNER, join.origin()), late);
    }

    private static RelNode without(RelNode side, int firstColumn, List<RexNode> late) {
        if (!(side instanceof Filter filter)) {
            return side;
        }
        List<RexNode> early = new ArrayList<>();
        for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
            if (isLate(conjunct) && (filter.getInput() instanceof Join || isPlainIn(conjunct))) {
                late.add(RexUtil.shift(conjunct, firstColumn));
            } else {
                early.add(conjunct);
            }
        }
        return Relations.filter(filter.getInput(), early);
    }

    private static boolean isLate(RexNode conjunct) {
        return Rex.contains(conjunct, Form.Subquery.class) && RexUtil.isDeterministic(conjunct);
    }

    /** DuckDB turns this into a join of its own, which it can move down again. */
    private static boolean isPlainIn(RexNode conjunct) {
        return Rex.formOf(conjunct) instanceof Form.Subquery subquery
                && subquery.kind() == Form.SubqueryKind.IN
                && subquery.parameters().isEmpty();
    }

    private static boolean comparesColumns(RexNode conjunct) {
        return Rex.formOf(conjunct) instanceof Form.Comparison
                && Rex.operands(conjunct).stream().allMatch(RexInputRef.class::isInstance);
    }
}

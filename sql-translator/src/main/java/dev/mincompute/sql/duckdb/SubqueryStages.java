package dev.mincompute.sql.duckdb;

import com.google.common.collect.Lists;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/**
 * Spreads the many subqueries of one projection or filter over several projections, between which the plan is cut.
 * DuckDB's time to plan those of one query grows with the third or fourth power of their number.
 */
final class SubqueryStages {
    static final int PER_STAGE = 6;

    private SubqueryStages() {}

    /** The distinct subqueries in the relation's own expressions, but for those within another's operands. */
    static List<RexNode> subqueriesOf(RelNode relation) {
        Set<RexNode> found = new LinkedHashSet<>();
        if (relation instanceof Project project) {
            project.getProjects().forEach(value -> collect(value, found));
        } else if (relation instanceof Filter filter) {
            collect(filter.getCondition(), found);
        }
        return List.copyOf(found);
    }

    /** The same object if it has few. */
    static RelNode apply(RelNode relation) {
        List<RexNode> subqueries = subqueriesOf(relation);
        if (subqueries.size() <= PER_STAGE) {
            return relation;
        }
        Map<RexNode, RexNode> results = new HashMap<>();
        if (relation instanceof Project project) {
            RelNode staged = staged(project.getInput(), subqueries, results);
            return Relations.project(staged, restated(project.getProjects(), results));
        }
        Filter filter = (Filter) relation;
        List<RexNode> early = new ArrayList<>();
        List<RexNode> late = new ArrayList<>();
        for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
            (Rex.contains(conjunct, Form.Subquery.class) ? late : early).add(conjunct);
        }
        RelNode staged = staged(Relations.filter(filter.getInput(), early), subqueries, results);
        return Relations.project(Relations.filter(staged, restated(late, results)), Rex.columns(filter));
    }

    /** The input with a further column for each subquery, which it notes in the results. */
    private static RelNode staged(RelNode input, List<RexNode> subqueries, Map<RexNode, RexNode> results) {
        RelNode staged = input;
        for (List<RexNode> stage : Lists.partition(subqueries, PER_STAGE)) {
            List<RexNode> columns = new ArrayList<>(Rex.columns(staged));
            for (RexNode subquery : stage) {
                results.put(subquery, Rex.column(columns.size(), Rex.typeOf(subquery)));
                columns.add(subquery);
            }
            staged = Relations.project(staged, columns);
        }
        return staged;
    }

    private static List<RexNode> restated(List<RexNode> expressions, Map<RexNode, RexNode> results) {
        return expressions.stream()
                .map(expression -> Rex.replace(expression, part -> isSubquery(part) ? results.get(part) : null))
                .toList();
    }

    private static void collect(RexNode node, Set<RexNode> found) {
        if (isSubquery(node)) {
            found.add(node);
        } else if (!(Rex.formOf(node) instanceof Form.Lambda)) {
            Rex.operands(node).forEach(operand -> collect(operand, found));
        }
    }

    private static boolean isSubquery(RexNode node) {
        return Rex.formOf(node) instanceof Form.Subquery;
    }
}

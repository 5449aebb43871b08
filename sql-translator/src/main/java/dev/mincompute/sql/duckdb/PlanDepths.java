package dev.mincompute.sql.duckdb;

import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/**
 * Tells where to cut a deep plan into common tables. Several of DuckDB's passes walk all that lies below each operator,
 * and so take the square of the depth.
 */
final class PlanDepths {
    private static final int OPERATORS_BETWEEN_CUTS = 96;

    /** Each outer join starts a pipeline that sets up all the operators above it again. */
    private static final int OPERATORS_PER_JOIN = OPERATORS_BETWEEN_CUTS / JoinRuns.JOINS_PER_RUN;

    /** The most operators on any path down from each relation that has been printed, as far as a cut. */
    private final Map<RelNode, Integer> depths = new HashMap<>();

    /** To be asked once for each relation, after the inputs of what it is printed as. */
    boolean cutsAbove(RelNode relation, RelNode printed, boolean mayCut) {
        int depth = 0;
        for (RelNode input : printed.getInputs()) {
            depth = Math.max(depth, depths.getOrDefault(input, 0));
        }
        depth += weight(printed);
        boolean cuts = mayCut && depth >= OPERATORS_BETWEEN_CUTS;
        depths.put(relation, cuts ? 0 : depth);
        return cuts;
    }

    private static int weight(RelNode relation) {
        if (relation instanceof Join) {
            return OPERATORS_PER_JOIN;
        }
        return 1 + SubqueryStages.subqueriesOf(relation).size() * OPERATORS_BETWEEN_CUTS / SubqueryStages.PER_STAGE;
    }
}

package dev.mincompute.sql.duckdb;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.WrittenJoin;
import java.util.HashMap;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;

/**
 * Cuts a long series of joins into runs that DuckDB orders one by one, since its time to order them grows with more than
 * the square of their number.
 */
public final class JoinRuns {
    public static final int JOINS_PER_RUN = 24;

    /** A join without a key may be linked only from outside its subquery, so a cut above it could force a cross product. */
    private static final int JOINS_PER_RUN_WITH_KEYLESS = 2 * JOINS_PER_RUN;

    private static final Run NONE = new Run(0, 0);

    private final Map<RelNode, Run> runs = new HashMap<>();

    private record Run(int joins, int keyless) {}

    boolean endsAt(Join join) {
        return join instanceof WrittenJoin && openAt(join).equals(NONE);
    }

    /** Whether a join above the relation would continue a run of those below it. */
    boolean isOpenAt(RelNode relation) {
        return !openAt(relation).equals(NONE);
    }

    /** Whether the relation ends in joins or subqueries that can be run by themselves without making a product. */
    boolean isKeyedAt(RelNode relation) {
        if (relation instanceof Filter filter && Rex.contains(filter.getCondition(), Form.Subquery.class)) {
            return openAt(relation).keyless() == 0;
        }
        return (relation instanceof Filter || relation instanceof Project)
                ? isKeyedAt(relation.getInput(0))
                : (isOpenAt(relation) && openAt(relation).keyless() == 0);
    }

    private Run openAt(RelNode relation) {
        Run run = runs.get(relation);
        if (run == null) {
            if (relation instanceof WrittenJoin join) {
                run = extend(openAt(join.getLeft()), openAt(join.getRight()), join);
            } else {
                boolean handsOn =
                        relation instanceof Filter || (relation instanceof Project && !QueryPrinter.computes(relation));
                run = handsOn ? openAt(relation.getInput(0)) : NONE;
            }
            runs.put(relation, run);
        }
        return run;
    }

    private static Run extend(Run left, Run right, WrittenJoin join) {
        boolean keyed = WrittenJoin.hasKey(join);
        Run run = new Run(left.joins() + right.joins() + 1, left.keyless() + right.keyless() + (keyed ? 0 : 1));
        return run.joins() >= (run.keyless() == 0 ? JOINS_PER_RUN : JOINS_PER_RUN_WITH_KEYLESS) ? NONE : run;
    }
}

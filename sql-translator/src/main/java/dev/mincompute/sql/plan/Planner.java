package dev.mincompute.sql.plan;

import dev.mincompute.sql.algebra.CalciteTypes;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.SharedQuery;
import dev.mincompute.sql.algebra.TableRead;
import dev.mincompute.sql.catalog.Environment;
import dev.mincompute.sql.duckdb.QueryPrinter;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.settings.Limit;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Turns a bound query into a {@link Plan}, or refuses it as the service's guards would. */
public final class Planner {

    private final Environment environment;
    private final Bill bill = new Bill();
    private final JoinKeyFilters joinKeys = new JoinKeyFilters();
    private final SharedQueries shared = new SharedQueries(this::optimize, bill);
    private boolean readsManyRows;

    private Planner(Environment environment) {
        this.environment = environment;
    }

    public static Plan plan(RelNode bound, Environment environment) {
        Planner planner = new Planner(environment);
        RelNode root = planner.optimize(bound);
        RelNode tuned =
                planner.readsManyRows ? Narrowing.apply(LateSubqueries.apply(root), environment.engine()) : root;
        Plan plan = new Plan(
                root,
                QueryPrinter.print(ManyDistinctCounts.apply(tuned), environment.engine()),
                CalciteTypes.columnsOf(bound),
                planner.bill.scans());
        environment.settings().check(Limit.PLAN_KB, plan.kilobytes(), allowed -> RuntimeErrors.planTooLarge());
        return plan;
    }

    /** A read whose columns and partitions the statement names outright, so that no guard applies. */
    public static Plan whole(TableRead read, Environment environment) {
        return new Plan(
                read,
                QueryPrinter.print(read, environment.engine()),
                CalciteTypes.columnsOf(read),
                List.of(Scan.of(read, null)));
    }

    private RelNode optimize(RelNode bound) {
        RelNode pushed = FilterPushDown.apply(bound);
        JoinGuard.check(pushed, environment.settings());
        RelNode trimmed = ColumnTrimmer.apply(JoinOrder.apply(joinKeys.apply(pushed)));
        return prune(trimmed, new PruningObstacles(trimmed));
    }

    /** Fixes the partitions of every read. Subqueries come first, since a partition filter may run one. */
    private RelNode prune(RelNode relation, PruningObstacles obstacles) {
        if (relation instanceof SharedQuery read) {
            return pruneShared(read, List.of());
        }
        if (relation instanceof Filter filter && filter.getInput() instanceof SharedQuery read) {
            return pruneShared(read, RelOptUtil.conjunctions(filter.getCondition()));
        }
        RelNode planned = relation.accept(new SubqueryPlanner());
        if (planned instanceof TableRead read) {
            return pruneRead(read, List.of(), obstacles);
        }
        if (planned instanceof Filter filter && filter.getInput() instanceof TableRead read) {
            return pruneRead(read, RelOptUtil.conjunctions(filter.getCondition()), obstacles);
        }
        return Relations.mapInputs(planned, input -> prune(input, obstacles));
    }

    /** A subquery in a conjunct that goes into the shared query is planned there. */
    private RelNode pruneShared(SharedQuery read, List<RexNode> conjuncts) {
        SharedQueries.Read planned = shared.plan(read, conjuncts);
        return Relations.filter(planned.rows(), new SubqueryPlanner().visitList(planned.conjuncts()));
    }

    private RelNode pruneRead(TableRead read, List<RexNode> conjuncts, PruningObstacles obstacles) {
        ReadPruning.Pruned pruned = new ReadPruning(read, environment).apply(conjuncts, obstacles);
        bill.add(pruned.scan());
        readsManyRows |= read.table().rowCount(pruned.scan().partitions()) >= Narrowing.MIN_ROWS;
        return pruned.relation();
    }

    private final class SubqueryPlanner extends RexShuttle {
        @Override
        public RexNode visitCall(RexCall call) {
            RexNode visited = super.visitCall(call);
            if (!(Rex.formOf(visited) instanceof Form.Subquery subquery)) {
                return visited;
            }
            // EXISTS needs rows but no column, so that SELECT * inside it reads none.
            RelNode needed = subquery.kind() == Form.SubqueryKind.EXISTS
                    ? Relations.project(subquery.plan(), List.of(Rex.literal(true, DataType.BOOLEAN)))
                    : subquery.plan();
            Form planned = new Form.Subquery(subquery.kind(), optimize(needed), subquery.parameters());
            return Rex.call(planned, Rex.typeOf(visited), Rex.operands(visited));
        }
    }
}

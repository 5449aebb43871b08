package dev.mincompute.sql.plan;

import dev.mincompute.sql.algebra.AggregateOperator;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexNode;

/**
 * Counts the distinct values in a list of each group's, where there are many such counts of few rows. DuckDB sets up hash
 * tables of some megabytes for each DISTINCT. Those can spill to disk and a list cannot, so large inputs keep them.
 */
final class ManyDistinctCounts {
    private static final int FEWEST_COUNTS = 16;
    private static final long MOST_LISTED_VALUES = 2_000_000;

    private ManyDistinctCounts() {}

    static RelNode apply(RelNode relation) {
        RelNode current = Relations.mapInputs(relation, ManyDistinctCounts::apply);
        if (!(current instanceof Aggregate aggregate)) {
            return current;
        }
        long counts = aggregate.getAggCallList().stream()
                .filter(call -> canList(call, aggregate))
                .count();
        if (counts < FEWEST_COUNTS) {
            return aggregate;
        }
        long mostRows = MOST_LISTED_VALUES / counts / aggregate.getGroupSets().size();
        return RowBound.of(relation.getInput(0)) > mostRows ? aggregate : listed(aggregate);
    }

    private static RelNode listed(Aggregate aggregate) {
        List<RexNode> columns = new ArrayList<>(Rex.columns(aggregate));
        List<AggregateCall> calls = new ArrayList<>(aggregate.getAggCallList());
        for (int i = 0; i < calls.size(); i++) {
            AggregateCall count = calls.get(i);
            if (canList(count, aggregate)) {
                boolean filtered = AggregateOperator.aggregationOf(count).filtered();
                RexNode list = Rex.column(aggregate.getGroupCount() + i, DataType.array(counted(count, aggregate)));
                Form.Aggregation listing =
                        new Form.Aggregation("list", 1, false, List.of(), filtered, false, List.of());
                calls.set(i, AggregateOperator.call(listing, list.getType(), count.getArgList()));
                columns.set(
                        aggregate.getGroupCount() + i,
                        Rex.sql(DataType.BIGINT, "coalesce(CAST(list_unique($0) AS BIGINT), 0)", list));
            }
        }
        return Relations.project(
                Relations.aggregate(aggregate.getInput(), aggregate.getGroupCount(), aggregate.getGroupSets(), calls),
                columns);
    }

    private static boolean canList(AggregateCall call, Aggregate aggregate) {
        Form.Aggregation function = AggregateOperator.aggregationOf(call);
        return function.function().equals("count")
                && function.distinct()
                && function.arguments() == 1
                && (counted(call, aggregate).isText()
                        || counted(call, aggregate).isInteger());
    }

    private static DataType counted(AggregateCall call, Aggregate aggregate) {
        return Rex.typeOf(Rex.column(aggregate.getInput(), call.getArgList().get(0)));
    }
}

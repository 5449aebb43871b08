package dev.mincompute.sql.plan;

import com.google.common.collect.Iterables;
import dev.mincompute.sql.algebra.AggregateOperator;
import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.Kind;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What {@link Narrowing} knows of DuckDB's aggregates over one input. */
final class BoundedAggregates {
    private final RelNode input;
    private final List<Bounded> columns;
    private final Bounds rows;

    BoundedAggregates(RelNode input, List<Bounded> columns) {
        this.input = input;
        this.columns = columns;
        this.rows = new Bounds(BigDecimal.ZERO, BigDecimal.valueOf(RowBound.of(input)));
    }

    /** Only a sum or a count has the same type whatever its argument's precision. */
    RelNode inputFor(Aggregate aggregate) {
        Set<Integer> exact = new HashSet<>(aggregate.getGroupSet().asList());
        for (AggregateCall call : aggregate.getAggCallList()) {
            if (!isEmptyList(call)
                    && !Set.of("sum", "count")
                            .contains(AggregateOperator.aggregationOf(call).function())) {
                exact.addAll(call.getArgList());
            }
        }
        List<RexNode> needed = IntStream.range(0, columns.size())
                .mapToObj(i -> exact.contains(i)
                        ? columns.get(i).node()
                        : columns.get(i).compact())
                .toList();
        return needed.stream().allMatch(RexInputRef.class::isInstance) ? input : Relations.project(input, needed);
    }

    AggregateCall withoutNeedlessFilter(AggregateCall call) {
        if (!hasFilter(call, true)) {
            return call;
        }
        Form.Aggregation function = AggregateOperator.aggregationOf(call);
        return AggregateOperator.call(
                new Form.Aggregation(
                        function.function(),
                        function.arguments(),
                        function.distinct(),
                        function.order(),
                        false,
                        function.ignoresNulls(),
                        function.constants()),
                call.getType(),
                call.getArgList().subList(0, function.operandCount() - 1));
    }

    Bounded result(AggregateCall call, RexNode column) {
        if (isEmptyList(call)) {
            return new Bounded(Rex.literal(null, Rex.typeOf(column)), null);
        }
        return new Bounded(
                column,
                bounds(
                        AggregateOperator.aggregationOf(call),
                        call.getArgList().isEmpty()
                                ? null
                                : columns.get(call.getArgList().get(0)).bounds(),
                        column));
    }

    /** A window holds some of the input's rows, as a group does. */
    @Nullable
    Bounds ofWindow(Form.Over over, RexNode call) {
        return bounds(
                over.function(),
                over.function().arguments() > 0 && Rex.operands(call).get(0) instanceof RexInputRef value
                        ? columns.get(value.getIndex()).bounds()
                        : null,
                call);
    }

    private @Nullable Bounds bounds(Form.Aggregation function, @Nullable Bounds values, RexNode result) {
        return switch (function.function()) {
            case "count" -> rows;
            case "min", "max" -> function.arguments() == 1 && Bounds.existFor(Rex.typeOf(result)) ? values : null;
            // Rounding could carry a sum of DOUBLE values past such bounds.
            case "sum" -> values != null && Rex.typeOf(result).is(Kind.DECIMAL) ? values.times(rows) : null;
            default -> null;
        };
    }

    /** DuckDB's list of no values is NULL. */
    private boolean isEmptyList(AggregateCall call) {
        return AggregateOperator.aggregationOf(call).function().equals("list") && hasFilter(call, false);
    }

    private boolean hasFilter(AggregateCall call, boolean constant) {
        return AggregateOperator.aggregationOf(call).filtered()
                && input instanceof Project project
                && new Form.Literal(constant)
                        .equals(Rex.formOf(project.getProjects().get(Iterables.getLast(call.getArgList()))));
    }
}

package dev.mincompute.sql.plan;

import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Expansion;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.SharedQuery;
import dev.mincompute.sql.algebra.TableRead;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.types.Bounds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * Gives calls the cheaper forms that the values in their tables allow: a product in 64 bits, or a sum without a test
 * for overflow. Each function has its own {@link Bounded.Rule}; this carries the bounds up from the reads.
 */
final class Narrowing {
    /** With fewer rows in every read, finding the bounds costs more than it saves. */
    static final int MIN_ROWS = 30_000;

    private final Engine engine;
    private final Map<RelNode, Narrowed> sharedQueries = new HashMap<>();
    private int correlatedDepth;

    /** @param columns each of the original's, over the new relation */
    private record Narrowed(RelNode relation, List<Bounded> columns) {
        static Narrowed of(RelNode relation, IntFunction<@Nullable Bounds> bounds) {
            return new Narrowed(
                    relation,
                    IntStream.range(0, relation.getRowType().getFieldCount())
                            .mapToObj(i -> new Bounded(Rex.column(relation, i), bounds.apply(i)))
                            .toList());
        }

        @Nullable
        Bounds bounds(int column) {
            return columns.get(column).bounds();
        }
    }

    private Narrowing(Engine engine) {
        this.engine = engine;
    }

    static RelNode apply(RelNode pruned, Engine engine) {
        return new Narrowing(engine).query(pruned).relation();
    }

    /** Columns that only a dropped test needed are trimmed. */
    private Narrowed query(RelNode root) {
        Narrowed narrowed = narrow(root, false);
        return Narrowed.of(ColumnTrimmer.apply(narrowed.relation()), narrowed::bounds);
    }

    /** @param loose whether the columns may come in their compact type */
    private Narrowed narrow(RelNode relation, boolean loose) {
        if (relation instanceof TableRead read) {
            return read(read);
        }
        if (relation instanceof SharedQuery shared) {
            return shared(shared);
        }
        if (relation instanceof Project project) {
            return project(project, loose);
        }
        if (relation instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        }
        List<Narrowed> inputs = new ArrayList<>();
        for (RelNode input : relation.getInputs()) {
            inputs.add(narrow(input, false));
        }
        RelNode copy = Relations.withInputs(
                relation, inputs.stream().map(Narrowed::relation).toList());
        if (relation instanceof SetOp) {
            return Narrowed.of(
                    copy,
                    i -> Bounded.union(
                            inputs.stream().map(input -> input.columns().get(i)).toList()));
        }
        if (relation instanceof Filter filter) {
            Narrowed input = inputs.get(0);
            RexNode condition =
                    expression(filter.getCondition(), input.columns(), false).node();
            return new Narrowed(filter.copy(filter.getTraitSet(), input.relation(), condition), input.columns());
        }
        if (copy instanceof Join join) {
            return join(join, inputs.get(0), inputs.get(1));
        }
        List<Bounded> columns = new ArrayList<>(
                relation instanceof Sort || relation instanceof Expansion
                        ? inputs.get(0).columns()
                        : List.of());
        while (columns.size() < copy.getRowType().getFieldCount()) {
            columns.add(new Bounded(Rex.column(copy, columns.size()), null));
        }
        return new Narrowed(copy, columns);
    }

    private Narrowed read(TableRead read) {
        Map<Column, Bounds> bounds = engine.bounds(read.table(), read.partitions(), read.columns());
        return Narrowed.of(read, i -> bounds.get(read.columns().get(i)));
    }

    private Narrowed shared(SharedQuery shared) {
        if (!sharedQueries.containsKey(shared.query())) {
            sharedQueries.put(shared.query(), query(shared.query()));
        }
        Narrowed query = requireNonNull(sharedQueries.get(shared.query()));
        return Narrowed.of(
                SharedQuery.of(query.relation()).withColumns(shared.columns()),
                i -> query.bounds(shared.columns().get(i)));
    }

    private Narrowed project(Project project, boolean loose) {
        Narrowed input = narrow(project.getInput(), true);
        boolean oneRow = correlatedDepth == 0 && Relations.hasAtMostOneRow(project);
        List<RexNode> expressions = new ArrayList<>();
        List<Bounded> columns = new ArrayList<>();
        for (RexNode original : project.getProjects()) {
            Bounded value = expression(original, input.columns(), oneRow);
            if (Rex.formOf(original) instanceof Form.Over over) {
                BoundedAggregates aggregates = new BoundedAggregates(input.relation(), input.columns());
                value = new Bounded(value.node(), aggregates.ofWindow(over, original));
            }
            RexNode kept = loose ? value.compact() : value.node();
            expressions.add(kept);
            RexNode column = Rex.column(columns.size(), Rex.typeOf(kept));
            columns.add(new Bounded(DuckTypes.cast(column, Rex.typeOf(original)), column, value.bounds()));
        }
        return new Narrowed(Relations.project(input.relation(), expressions), columns);
    }

    private Narrowed join(Join join, Narrowed left, Narrowed right) {
        List<Bounded> both = new ArrayList<>(left.columns());
        for (Bounded column : right.columns()) {
            both.add(new Bounded(RexUtil.shift(column.node(), left.columns().size()), column.bounds()));
        }
        RexNode condition = expression(join.getCondition(), both, false).node();
        return new Narrowed(
                join.copy(join.getTraitSet(), condition, join.getLeft(), join.getRight(), join.getJoinType(), false),
                both.subList(0, join.getRowType().getFieldCount()));
    }

    private Narrowed aggregate(Aggregate aggregate) {
        Narrowed input = narrow(aggregate.getInput(), true);
        List<Bounded> columns = new ArrayList<>();
        for (int key : aggregate.getGroupSet()) {
            columns.add(new Bounded(Rex.column(aggregate, columns.size()), input.bounds(key)));
        }
        BoundedAggregates aggregates = new BoundedAggregates(input.relation(), input.columns());
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            calls.add(aggregates.withoutNeedlessFilter(call));
            columns.add(aggregates.result(call, Rex.column(aggregate, columns.size())));
        }
        return new Narrowed(
                Relations.aggregate(
                        aggregates.inputFor(aggregate), aggregate.getGroupCount(), aggregate.getGroupSets(), calls),
                columns);
    }

    /** @param oneRow whether it is evaluated once, so that DuckDB would take longer to plan a shortcut than Java to run */
    private Bounded expression(RexNode node, List<Bounded> columns, boolean oneRow) {
        if (node instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        }
        Form form = Rex.formOf(node);
        if (form instanceof Form.Literal literal) {
            return new Bounded(
                    node, Bounds.existFor(Rex.typeOf(node)) ? Bounds.between(literal.value(), literal.value()) : null);
        }
        if (!(node instanceof RexCall call)) {
            return new Bounded(node, null);
        }
        List<Bounded> operands = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            operands.add(expression(operand, columns, oneRow && !(form instanceof Form.Lambda)));
        }
        List<RexNode> nodes = operands.stream().map(Bounded::node).toList();
        if (form instanceof Form.Subquery subquery) {
            int correlated = subquery.parameters().isEmpty() ? 0 : 1;
            correlatedDepth += correlated;
            Narrowed query = query(subquery.plan());
            correlatedDepth -= correlated;
            return new Bounded(
                    Rex.call(
                            new Form.Subquery(subquery.kind(), query.relation(), subquery.parameters()),
                            Rex.typeOf(node),
                            nodes),
                    subquery.kind() == Form.SubqueryKind.SCALAR ? query.bounds(0) : null);
        }
        RexNode rebuilt = oneRow && form instanceof Form.Java java
                ? Rex.call(new Form.Java(java.name(), java.body(), java.traits()), Rex.typeOf(node), nodes)
                : call.clone(call.getType(), nodes);
        Bounded.Rule rule = Rex.ruleOf(node);
        Bounded cheaper = rule == null ? null : rule.apply(rebuilt, operands);
        return cheaper == null ? new Bounded(rebuilt, null) : cheaper;
    }
}

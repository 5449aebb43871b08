package dev.mincompute.sql.algebra;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.Contexts;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Builds relational operators, with none of the simplification that Calcite's RelBuilder would apply. */
public final class Relations {
    /** For Calcite's rules. Merging projections could copy a volatile call, and simplifying follows other semantics. */
    public static final RelBuilderFactory RULE_BUILDER = RelBuilder.proto(Contexts.of(RelBuilder.Config.DEFAULT
            .withSimplify(false)
            .withSimplifyLimit(false)
            .withSimplifyValues(false)
            .withDedupAggregateCalls(false)
            .withPruneInputOfAggregate(false)
            .withAggregateUnique(true)
            .withBloat(-1)));

    private Relations() {}

    /** The context that the nodes of one statement share. */
    public static RelOptCluster newCluster() {
        RelOptCluster cluster =
                RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Rex.BUILDER);
        cluster.setMetadataQuerySupplier(() -> new RelMetadataQuery(MetadataHandlers.INSTANCE));
        return cluster;
    }

    public static RelNode project(RelNode input, List<RexNode> expressions) {
        return new LogicalProject(
                input.getCluster(),
                input.getCluster().traitSet(),
                List.of(),
                input,
                expressions,
                CalciteTypes.row(Rex.typesOf(expressions)),
                Set.of());
    }

    /** Volatile conditions go in a filter of their own, on top, so that they do not hold the others back. */
    public static RelNode filter(RelNode input, List<RexNode> conditions) {
        Map<Boolean, List<RexNode>> byDeterminism = RelOptUtil.conjunctions(Rex.and(conditions)).stream()
                .collect(Collectors.partitioningBy(RexUtil::isDeterministic));
        return filterOnce(
                filterOnce(input, requireNonNull(byDeterminism.get(true))), requireNonNull(byDeterminism.get(false)));
    }

    /** Groups by the first columns of the input. */
    public static RelNode aggregate(RelNode input, int keyCount, List<AggregateCall> calls) {
        return aggregate(input, keyCount, List.of(ImmutableBitSet.range(keyCount)), calls);
    }

    /** Groups once for each of the sets, which must differ. A key that is in none of them is always NULL. */
    public static RelNode aggregate(
            RelNode input, int keyCount, Collection<ImmutableBitSet> sets, List<AggregateCall> calls) {
        return LogicalAggregate.create(
                input, List.of(), ImmutableBitSet.range(keyCount), ImmutableBitSet.ORDERING.sortedCopy(sets), calls);
    }

    /** The same object if no input is new. */
    public static RelNode withInputs(RelNode relation, List<RelNode> inputs) {
        return inputs.equals(relation.getInputs()) ? relation : relation.copy(relation.getTraitSet(), inputs);
    }

    public static RelNode mapInputs(RelNode relation, UnaryOperator<RelNode> rewrite) {
        List<RelNode> inputs = new ArrayList<>(relation.getInputs());
        inputs.replaceAll(rewrite);
        return withInputs(relation, inputs);
    }

    /** No rows, with the columns of the relation. */
    public static RelNode empty(RelNode like) {
        return new ConstantRows(like.getCluster(), CalciteTypes.columnsOf(like), List.of());
    }

    /** Whether the shape of the relation alone rules out a second row. */
    public static boolean hasAtMostOneRow(RelNode relation) {
        if (relation instanceof ConstantRows values) {
            return values.rows().size() <= 1;
        }
        if (relation instanceof SharedQuery shared) {
            return shared.hasAtMostOneRow();
        }
        if ((relation instanceof Aggregate aggregate && aggregate.getGroupCount() == 0)
                || (relation instanceof Sort sort && sort.fetch != null && RexLiteral.longValue(sort.fetch) <= 1)) {
            return true;
        }
        boolean addsNoRows = relation instanceof Project
                || relation instanceof Filter
                || relation instanceof Sort
                || (relation instanceof Aggregate aggregate
                        && aggregate.getGroupSets().size() == 1)
                || (relation instanceof Join join && join.getJoinType() != JoinRelType.FULL);
        return addsNoRows && relation.getInputs().stream().allMatch(Relations::hasAtMostOneRow);
    }

    /** The relation and all below it, subqueries included. A node that is used twice comes twice. */
    public static Stream<RelNode> walk(RelNode root) {
        return Streams.stream(Traverser.forTree(Relations::partsOf).depthFirstPreOrder(root));
    }

    /** The node's inputs, and the subqueries in its expressions. */
    static List<RelNode> partsOf(RelNode node) {
        return Stream.concat(
                        node.getInputs().stream(),
                        formsOf(node).stream()
                                .filter(Form.Subquery.class::isInstance)
                                .map(form -> ((Form.Subquery) form).plan()))
                .toList();
    }

    /** The form of every call in the node's own expressions. */
    static List<Form> formsOf(RelNode relation) {
        List<Form> forms = new ArrayList<>();
        relation.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                Form form = Rex.formOf(call);
                if (form != null) {
                    forms.add(form);
                }
                return super.visitCall(call);
            }
        });
        return forms;
    }

    public static RelNode distinct(RelNode input) {
        return aggregate(input, input.getRowType().getFieldCount(), List.of());
    }

    public static RelFieldCollation sortKey(int column, Form.Direction direction) {
        return new RelFieldCollation(
                column,
                direction.descending() ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                direction.nullsFirst() ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST);
    }

    public static RelNode sort(RelNode input, List<RelFieldCollation> keys, @Nullable Long limit, long offset) {
        if (keys.isEmpty() && limit == null && offset == 0) {
            return input;
        }
        // Calcite refuses a repeated key, which could not change the order anyway.
        Set<Integer> seen = new HashSet<>();
        RelCollation collation = RelCollations.of(
                keys.stream().filter(key -> seen.add(key.getFieldIndex())).toList());
        return LogicalSort.create(
                input, collation, offset == 0 ? null : count(offset), limit == null ? null : count(limit));
    }

    private static RexNode count(long rows) {
        return Rex.BUILDER.makeBigintLiteral(BigDecimal.valueOf(rows));
    }

    private static RelNode filterOnce(RelNode input, List<RexNode> conditions) {
        return conditions.isEmpty()
                ? input
                : LogicalFilter.create(input, RexUtil.flatten(Rex.BUILDER, Rex.and(conditions)));
    }
}

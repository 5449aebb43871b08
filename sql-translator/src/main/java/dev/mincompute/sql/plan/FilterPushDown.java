package dev.mincompute.sql.plan;

import com.google.common.collect.Lists;
import dev.mincompute.sql.algebra.Expansion;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Laziness;
import dev.mincompute.sql.algebra.Relations;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.TableRead;
import dev.mincompute.sql.algebra.WrittenJoin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.rules.FilterAggregateTransposeRule;
import org.apache.calcite.rel.rules.FilterJoinRule;
import org.apache.calcite.rel.rules.FilterSetOpTransposeRule;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Moves each condition as close to its table as it can go without changing the result. */
final class FilterPushDown {
    /** A condition that would grow past this many nodes stays above the projection that it names. */
    private static final int MAX_CONDITION_NODES = 2000;

    /** So does one that would grow deeper than this, or a long chain of projections would take cubic time. */
    private static final int MAX_CONDITION_DEPTH = 32;

    /** The same for one that cannot prune, and moves only to spare rows a column that can fail. */
    private static final int MAX_GUARD_DEPTH = 8;

    /** Calcite's rule for a join takes the square of the number of conjuncts. */
    private static final int MANY_CONJUNCTS = 32;

    private static final TopDownRules RULES = new TopDownRules(
            new FilterRule<>(WrittenJoin.class, FilterPushDown::manyIntoInnerJoin),
            configured(FilterJoinRule.FilterIntoJoinRule.FilterIntoJoinRuleConfig.DEFAULT),
            configured(FilterJoinRule.JoinConditionPushRule.JoinConditionPushRuleConfig.DEFAULT),
            configured(FilterSetOpTransposeRule.Config.DEFAULT),
            // Under an empty grouping set there is a row even when the filter lets none in.
            configured(FilterAggregateTransposeRule.Config.DEFAULT.withOperandSupplier(filterOver(
                    Aggregate.class,
                    aggregate -> aggregate.getGroupSets().stream().noneMatch(ImmutableBitSet::isEmpty)))),
            new FilterRule<>(Filter.class, FilterPushDown::merge),
            new FilterRule<>(Project.class, FilterPushDown::pastProject),
            new FilterRule<>(Sort.class, FilterPushDown::pastSort),
            new FilterRule<>(Expansion.class, FilterPushDown::pastExpansion));

    private FilterPushDown() {}

    static RelNode apply(RelNode root) {
        return RULES.apply(LongChains.apply(root));
    }

    private static RelOptRule configured(RelRule.Config config) {
        return config.withRelBuilderFactory(Relations.RULE_BUILDER).toRule();
    }

    private static <R extends RelNode> RelRule.OperandTransform filterOver(Class<R> input, Predicate<R> test) {
        return filter -> filter.operand(Filter.class)
                .predicate(node -> RexUtil.isDeterministic(node.getCondition()))
                .oneInput(below -> below.operand(input).predicate(test).anyInputs());
    }

    private static @Nullable RelNode merge(Filter top, Filter bottom) {
        if (!RexUtil.isDeterministic(bottom.getCondition())) {
            return null;
        }
        List<RexNode> both = RelOptUtil.conjunctions(Rex.and(List.of(bottom.getCondition(), top.getCondition())));
        return Relations.filter(bottom.getInput(), both.stream().distinct().toList());
    }

    private static @Nullable RelNode manyIntoInnerJoin(Filter filter, WrittenJoin join) {
        List<RexNode> conjuncts = RelOptUtil.conjunctions(filter.getCondition());
        if (conjuncts.size() < MANY_CONJUNCTS || !join.isMovable()) {
            return null;
        }
        int leftColumns = join.getLeft().getRowType().getFieldCount();
        List<RexNode> left = new ArrayList<>();
        List<RexNode> right = new ArrayList<>();
        List<RexNode> both = RelOptUtil.conjunctions(join.getCondition());
        for (RexNode conjunct : conjuncts) {
            ImmutableBitSet columns = RelOptUtil.InputFinder.bits(conjunct);
            if (columns.length() <= leftColumns) {
                left.add(conjunct);
            } else if (columns.nextSetBit(0) >= leftColumns) {
                right.add(RexUtil.shift(conjunct, -leftColumns));
            } else {
                both.add(conjunct);
            }
        }
        return new WrittenJoin(
                Relations.filter(join.getLeft(), left),
                Relations.filter(join.getRight(), right),
                Rex.and(both),
                JoinRelType.INNER,
                join.origin());
    }

    /** Calcite's own rule copies volatile expressions, and never passes a window. A column that can fail is spared the rows that the filter drops. */
    private static @Nullable RelNode pastProject(Filter filter, Project project) {
        ImmutableBitSet failing =
                ImmutableBitSet.of(IntStream.range(0, project.getProjects().size())
                        .filter(column -> Laziness.mayFail(project.getProjects().get(column)))
                        .toArray());
        return pushWhere(filter, project, conjunct -> {
            RexNode pushed = RelOptUtil.pushPastProject(conjunct, project);
            // DuckDB would move a harmless condition on such a column itself, and put it before the guards below.
            boolean guards = !failing.isEmpty()
                    && (!Laziness.mayFail(conjunct)
                            || !RelOptUtil.InputFinder.bits(conjunct).contains(failing));
            boolean safe = ((guards && Rex.depth(pushed) <= MAX_GUARD_DEPTH)
                            || pushed.nodeCount() == conjunct.nodeCount()
                            || mayPrune(project.getInput(), RelOptUtil.InputFinder.bits(pushed), 0))
                    && pushed.nodeCount() <= conjunct.nodeCount() + MAX_CONDITION_NODES
                    && Rex.depth(pushed) <= Math.max(Rex.depth(conjunct), MAX_CONDITION_DEPTH)
                    && RexUtil.isDeterministic(pushed)
                    && !Rex.contains(pushed, Form.Over.class)
                    && project.getProjects().stream().allMatch(expression -> keepsWindowsWhole(pushed, expression));
            return safe ? pushed : null;
        });
    }

    /**
     * False if a condition on these columns can reach neither a partition column nor a join before it is too deep. It is then not worth growing
     * by the expressions that compute them, which along a chain of projections is most of the time spent here.
     */
    private static boolean mayPrune(RelNode node, ImmutableBitSet columns, int growth) {
        if (columns.isEmpty()) {
            return true;
        }
        if (node instanceof Project project) {
            List<RexNode> sources = Lists.transform(columns.asList(), project.getProjects()::get);
            int grown = growth + sources.stream().mapToInt(Rex::depth).min().orElseThrow() - 1;
            return grown < MAX_CONDITION_DEPTH
                    && mayPrune(project.getInput(), RelOptUtil.InputFinder.bits(sources, null), grown);
        }
        if (node instanceof Filter || node instanceof Sort) {
            return mayPrune(node.getInput(0), columns, growth);
        }
        return !(node instanceof TableRead read)
                || read.table().definition().autoPartition() != null
                || columns.asList().stream()
                        .anyMatch(column -> Lineage.isPartitionColumn(new Lineage.Source(read, column)));
    }

    /** A condition on a window's partition keys alone removes whole windows, and so changes no other row. */
    private static boolean keepsWindowsWhole(RexNode condition, RexNode expression) {
        return !(Rex.formOf(expression) instanceof Form.Over over)
                || Rex.dependsOnlyOn(condition, over.partitionKeysOf(expression));
    }

    private static @Nullable RelNode pastSort(Filter filter, Sort sort) {
        return sort.fetch == null && sort.offset == null ? pushWhere(filter, sort, conjunct -> conjunct) : null;
    }

    private static @Nullable RelNode pastExpansion(Filter filter, Expansion expansion) {
        int inputColumns = expansion.getInput().getRowType().getFieldCount();
        return pushWhere(
                filter,
                expansion,
                conjunct -> RelOptUtil.InputFinder.bits(conjunct).length() <= inputColumns ? conjunct : null);
    }

    /** Moves below the node each conjunct that {@code rewrite} can restate over the node's input. */
    private static @Nullable RelNode pushWhere(
            Filter filter, SingleRel node, Function<RexNode, @Nullable RexNode> rewrite) {
        List<RexNode> below = new ArrayList<>();
        List<RexNode> above = new ArrayList<>();
        for (RexNode conjunct : RelOptUtil.conjunctions(filter.getCondition())) {
            RexNode pushed = rewrite.apply(conjunct);
            if (pushed == null) {
                above.add(conjunct);
            } else {
                below.add(pushed);
            }
        }
        return below.isEmpty()
                ? null
                : Relations.filter(
                        node.copy(node.getTraitSet(), List.of(Relations.filter(node.getInput(), below))), above);
    }

    /** A rule for a deterministic filter above one kind of node. The rewrite gives null where it does not apply. */
    private static final class FilterRule<R extends RelNode> extends RelRule<RelRule.Config> {
        private final BiFunction<Filter, R, @Nullable RelNode> rewrite;

        FilterRule(Class<R> input, BiFunction<Filter, R, @Nullable RelNode> rewrite) {
            // Any of Calcite's configurations serves: only its operands and description are read.
            super(FilterSetOpTransposeRule.Config.DEFAULT
                    .withOperandSupplier(filterOver(input, node -> true))
                    .withDescription("FilterPast" + input.getSimpleName()));
            this.rewrite = rewrite;
        }

        @Override
        public void onMatch(RelOptRuleCall call) {
            RelNode rewritten = rewrite.apply(call.rel(0), call.rel(1));
            if (rewritten != null) {
                call.transformTo(rewritten);
            }
        }
    }
}

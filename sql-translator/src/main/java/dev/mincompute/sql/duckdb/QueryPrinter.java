package dev.mincompute.sql.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.mincompute.sql.algebra.AggregateOperator;
import dev.mincompute.sql.algebra.CalciteTypes;
import dev.mincompute.sql.algebra.ConstantRows;
import dev.mincompute.sql.algebra.Expansion;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Recursion;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.SharedQuery;
import dev.mincompute.sql.algebra.TableRead;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Prints a pruned plan as a DuckDB query whose columns are named {@code c0}, {@code c1}…. */
public final class QueryPrinter {
    /** DuckDB pushes a condition through any number of projections, in time that grows with the cube of that number. */
    private static final int PROJECTIONS_BETWEEN_FENCES = 12;

    /** DuckDB gives each aggregate with a FILTER a buffer for the operands of all of them. */
    private static final int MOST_FILTERS = 32;

    private final Names names = new Names();
    private final Engine engine;
    private final ExpressionPrinter expressions;

    /** The name of each shared query and recursion that has been printed. */
    private final Map<RelNode, String> commonTables = new HashMap<>();

    private final List<String> definitions = new ArrayList<>();
    private final Map<RelNode, Integer> heights = new HashMap<>();
    private final JoinRuns joinRuns = new JoinRuns();
    private final PlanDepths depths = new PlanDepths();
    private int nesting;

    private QueryPrinter(Engine engine) {
        this.engine = engine;
        this.expressions = new ExpressionPrinter(engine, names, this::query);
    }

    public static String print(RelNode plan, Engine engine) {
        return new QueryPrinter(engine).query(plan);
    }

    /** The value of an expression that names no column. */
    public static @Nullable Object evaluate(RexNode constant, Engine engine) {
        if (Rex.formOf(constant) instanceof Form.Literal literal) {
            return literal.value();
        }
        String sql = "SELECT " + new QueryPrinter(engine).expressions.print(ShortCircuits.value(constant), List.of());
        return engine.rows(sql, List.of(Rex.typeOf(constant))).get(0)[0];
    }

    /** Prints a condition over columns that are given as SQL. */
    public static String condition(RexNode condition, List<String> columns, Engine engine) {
        return new QueryPrinter(engine)
                .expressions
                .print(
                        GuardedConditions.ofFilter(condition),
                        columns.stream().map(Sql::column).toList())
                .text();
    }

    /** The outermost query defines the shared ones. */
    private String query(RelNode relation) {
        nesting++;
        String sql = block(relation).sql();
        if (--nesting > 0 || definitions.isEmpty()) {
            return sql;
        }
        String with = "WITH " + String.join(", ", definitions) + " ";
        definitions.clear();
        commonTables.clear();
        return with + sql;
    }

    private Block block(RelNode relation) {
        RelNode staged = nesting == 1 ? SubqueryStages.apply(relation) : relation;
        Block block = operator(staged);
        // A subquery or a recursion may use values from around it, and DuckDB is to order a run of joins as a whole.
        boolean mayCut = nesting == 1 && block.ordering().isEmpty() && !joinRuns.isOpenAt(staged);
        return depths.cutsAbove(relation, staged, mayCut) ? commonTable(define(block), relation) : block;
    }

    private Block operator(RelNode relation) {
        if (relation instanceof TableRead read) {
            Block scan = Block.over(
                    engine.scanSql(read.table(), read.partitions(), read.columns()),
                    read.columns().size(),
                    names);
            return read.sample().map(sample -> sampled(scan, sample)).orElse(scan);
        }
        if (relation instanceof SharedQuery shared) {
            return shared(shared);
        }
        if (relation instanceof Recursion recursion) {
            return recursion(recursion);
        }
        if (relation instanceof Recursion.WorkingRows previous) {
            return commonTable(requireNonNull(commonTables.get(previous)), previous);
        }
        if (relation instanceof Project project) {
            return project(project);
        }
        if (relation instanceof Filter filter) {
            return filter(filter);
        }
        if (relation instanceof Join join) {
            return joinRuns.endsAt(join) ? join(join).fenced(names) : join(join);
        }
        if (relation instanceof Aggregate aggregate) {
            return aggregate(aggregate);
        }
        if (relation instanceof Sort sort) {
            return sort(sort);
        }
        if (relation instanceof SetOp operation) {
            return setOperation(operation);
        }
        if (relation instanceof Expansion expansion) {
            return expansion(expansion);
        }
        return rows((ConstantRows) relation);
    }

    private Block project(Project project) {
        Block input = block(project.getInput());
        if (RexUtil.isIdentity(project.getProjects(), project.getInput().getRowType())) {
            return input;
        }
        // Dropping a sort key must not nest the sort, since only the outermost ORDER BY is binding.
        boolean keepsOrder = !input.ordering().isEmpty() && !computes(project);
        Block source = keepsOrder ? input : input.plain(names);
        if (computes(project) && height(project) % PROJECTIONS_BETWEEN_FENCES == 0) {
            source = source.fenced(names);
        }
        ExpressionLayers layers = new ExpressionLayers(
                ShortCircuits.values(project.getProjects()), source.columns().size());
        Block layered = layers.over(source, expressions, names);
        return layered.select(expressions.print(layers.expressions(), layered.columns()));
    }

    static boolean computes(RelNode relation) {
        return relation instanceof Project project
                && !project.getProjects().stream().allMatch(RexInputRef.class::isInstance);
    }

    /** The most projections that compute something on any path down from the relation. */
    private int height(RelNode relation) {
        Integer height = heights.get(relation);
        if (height == null) {
            height =
                    relation.getInputs().stream().mapToInt(this::height).max().orElse(0) + (computes(relation) ? 1 : 0);
            heights.put(relation, height);
        }
        return height;
    }

    private Block filter(Filter filter) {
        Block input = block(filter.getInput()).plain(names);
        ExpressionLayers layers = new ExpressionLayers(
                List.of(GuardedConditions.ofFilter(filter.getCondition())),
                input.columns().size());
        Block layered = layers.over(input, expressions, names);
        // Without a fence, DuckDB would push the condition down and so put it together again.
        Block fenced = layers.isEmpty() ? layered : layered.fenced(names);
        return fenced.filtered(expressions.condition(layers.expressions().get(0), fenced.columns()))
                .select(fenced.columns().subList(0, input.columns().size()));
    }

    /** A percentage takes evenly spaced rows, so that a test sees the same ones on every run. */
    private Block sampled(Block scan, TableRead.Sample sample) {
        String share = " * " + DuckLiterals.of(sample.amount(), DataType.DOUBLE) + " / 100)";
        return scan.ordered(
                        sample.percent()
                                ? " QUALIFY floor(row_number() OVER ()" + share + " > floor((row_number() OVER () - 1)"
                                        + share
                                : " LIMIT " + (long) sample.amount())
                .plain(names);
    }

    private Block shared(SharedQuery shared) {
        String name = commonTables.get(shared.query());
        if (name == null) {
            name = define(block(shared.query()));
            commonTables.put(shared.query(), name);
        }
        Block table = commonTable(name, shared.query());
        return table.select(pick(table, shared.columns()));
    }

    private String define(Block rows) {
        String name = names.table();
        definitions.add(name + " AS MATERIALIZED (" + rows.sql() + ")");
        return name;
    }

    private Block commonTable(String name, RelNode definition) {
        String alias = names.table();
        return Block.of(Block.columnsOf(alias, definition.getRowType().getFieldCount()), name + " " + alias);
    }

    /** A further column counts the rounds. */
    private Block recursion(Recursion recursion) {
        String name = names.table();
        commonTables.put(recursion.previous(), name);
        Recursion.Bounded bound = recursion.bound();
        String nextRound = "CASE WHEN round < " + bound.iterations() + " THEN round + 1 ELSE "
                + DuckLiterals.raise(bound.error()) + " END";
        String sql = "WITH RECURSIVE " + name + " AS (SELECT *, 0 AS round FROM (" + query(recursion.getLeft())
                + ") UNION ALL SELECT step.*, " + nextRound + " FROM (" + query(recursion.getRight())
                + ") step, (SELECT max(round) AS round FROM " + name + ")) SELECT * FROM " + name;
        return Block.over(sql, recursion.getRowType().getFieldCount(), names);
    }

    private Block join(Join join) {
        int leftColumns = join.getLeft().getRowType().getFieldCount();
        ImmutableBitSet atRisk = GuardedConditions.columnsAtRisk(join);
        Block left = side(join.getLeft(), atRisk.intersects(ImmutableBitSet.range(leftColumns)));
        Block right = side(join.getRight(), atRisk.length() > leftColumns);
        List<Sql> both =
                Stream.concat(left.columns().stream(), right.columns().stream()).toList();
        // DuckDB does not reorder a join that has a subquery in its condition.
        Map<Boolean, List<RexNode>> afterwards = RelOptUtil.conjunctions(join.getCondition()).stream()
                .collect(Collectors.partitioningBy(conjunct ->
                        join.getJoinType() == JoinRelType.INNER && Rex.contains(conjunct, Form.Subquery.class)));
        Function<Boolean, Sql> condition = later -> expressions.joinCondition(
                GuardedConditions.ofJoin(requireNonNull(afterwards.get(later)), leftColumns), both, leftColumns);
        String from = "(" + left.from() + " " + join.getJoinType() + " JOIN " + right.from() + " ON "
                + condition.apply(false) + ")";
        Block joined = Block.of(join.getJoinType().projectsRight() ? both : left.columns(), from);
        return requireNonNull(afterwards.get(true)).isEmpty() ? joined : joined.filtered(condition.apply(true));
    }

    /** A condition that can fail must not be moved before the joins that drop rows of its input. */
    private Block side(RelNode input, boolean atRisk) {
        Block rows = block(input);
        return atRisk && joinRuns.isKeyedAt(input) ? rows.fenced(names) : rows.unfiltered(names);
    }

    private Block aggregate(Aggregate aggregate) {
        boolean simple = aggregate.getGroupSets().equals(List.of(aggregate.getGroupSet()));
        // Two keys that are one column of the input must still be told apart by grouping sets.
        Block input = simple
                ? block(aggregate.getInput()).plain(names)
                : block(aggregate.getInput()).nested(names);
        boolean numbered = RowOrder.matters(aggregate);
        if (numbered) {
            input = RowOrder.numbered(input, names);
        }
        List<Sql> keys = pick(input, aggregate.getGroupSet().asList());
        List<Sql> columns = new ArrayList<>(keys);
        boolean manyFilters = aggregate.getAggCallList().stream()
                        .filter(call -> AggregateOperator.aggregationOf(call).filtered())
                        .count()
                > MOST_FILTERS;
        for (AggregateCall call : aggregate.getAggCallList()) {
            Form.Aggregation function = AggregateOperator.aggregationOf(call);
            List<Sql> operands = pick(input, call.getArgList());
            Optional<String> unfiltered =
                    manyFilters ? WindowClauses.withoutFilter(function, operands) : Optional.empty();
            String sql = numbered
                    ? RowOrder.aggregation(function, operands, input)
                    : unfiltered.orElseGet(() -> WindowClauses.aggregation(function, operands));
            columns.add(Sql.computed(sql, List.of()));
        }
        if (columns.isEmpty()) {
            columns.add(Sql.computed("count(*)", List.of()));
        }
        String groupBy = simple && !keys.isEmpty() ? Sql.join(keys, ", ") : groupingSets(aggregate, input);
        Block grouped = input.grouped(columns, " GROUP BY " + groupBy);
        return aggregate.getRowType().getFieldCount() == 0
                ? grouped.nested(names).select(List.of())
                : grouped;
    }

    /** DuckDB knows no key that is in no set, so such keys get a set of their own, whose rows are dropped. */
    private static String groupingSets(Aggregate aggregate, Block input) {
        ImmutableBitSet unused = aggregate.getGroupSet().except(ImmutableBitSet.union(aggregate.getGroupSets()));
        String sets = Stream.concat(
                        aggregate.getGroupSets().stream(), Stream.of(unused).filter(set -> !set.isEmpty()))
                .map(set -> "(" + Sql.join(pick(input, set.asList()), ", ") + ")")
                .collect(joining(", ", "GROUPING SETS (", ")"));
        return unused.isEmpty()
                ? sets
                : sets + " HAVING grouping(" + input.columns().get(unused.nth(0)) + ") = 1";
    }

    private Block sort(Sort sort) {
        Block input = block(sort.getInput()).plain(names);
        List<Form.Direction> directions = sort.getCollation().getFieldCollations().stream()
                .map(key -> new Form.Direction(
                        key.getDirection().isDescending(), key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
        return input.ordered(
                WindowClauses.orderBy(pick(input, sort.getCollation().getKeys()), directions)
                        + (sort.fetch == null ? "" : " LIMIT " + expressions.print(sort.fetch, List.of()))
                        + (sort.offset == null ? "" : " OFFSET " + expressions.print(sort.offset, List.of())));
    }

    private Block setOperation(SetOp operation) {
        String sql = operation.getInputs().stream()
                .map(input -> "(" + block(input).sql() + ")")
                .collect(joining(" " + operation.kind + (operation.all ? " ALL " : " ")));
        return Block.over(sql, operation.getRowType().getFieldCount(), names);
    }

    private Block expansion(Expansion expansion) {
        Block input = block(expansion.getInput()).plain(names);
        Sql structs = expressions.print(ShortCircuits.value(expansion.structs()), input.columns());
        Sql rows = expansion.outer()
                ? Templates.fill("CASE WHEN len($0) > 0 THEN $0 ELSE [NULL] END", List.of(structs), names)
                : structs;
        List<Sql> withStruct = new ArrayList<>(input.columns());
        withStruct.add(Sql.computed("unnest(" + rows + ")", List.of()));
        Block unnested = input.select(withStruct).plain(names);

        List<Sql> columns = new ArrayList<>(unnested.columns());
        Sql struct = columns.remove(columns.size() - 1);
        for (int field = 0; field < expansion.addedTypes().size(); field++) {
            columns.add(Sql.computed(struct + "['f" + field + "']", List.of()));
        }
        return unnested.select(columns);
    }

    private Block rows(ConstantRows values) {
        int width = values.getRowType().getFieldCount();
        if (values.rows().isEmpty()) {
            List<Sql> nulls = CalciteTypes.columnsOf(values).stream()
                    .map(type -> Sql.atom(DuckLiterals.of(null, type)))
                    .toList();
            return Block.of(nulls, "range(0)").nested(names);
        }
        if (LiteralLists.isLong(values.rows()) && values.rows().stream().allMatch(LiteralLists::areLiterals)) {
            List<Sql> lists = IntStream.range(0, width)
                    .mapToObj(column -> Sql.computed(
                            LiteralLists.unnest(Lists.transform(values.rows(), row -> row.get(column))), List.of()))
                    .toList();
            return Block.of(lists, "range(1)").nested(names);
        }
        String rows = values.rows().stream()
                .map(row -> "(" + Sql.join(expressions.print(row, List.of()), ", ") + ")")
                .collect(joining(", "));
        String alias = names.table();
        String columnNames = IntStream.range(0, width).mapToObj(i -> "c" + i).collect(joining(", "));
        return Block.of(Block.columnsOf(alias, width), "(VALUES " + rows + ") " + alias + "(" + columnNames + ")");
    }

    private static List<Sql> pick(Block input, List<Integer> indexes) {
        return indexes.stream().map(input.columns()::get).toList();
    }
}

package dev.mincompute.sql.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.TableRead;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.duckdb.QueryPrinter;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Finds the partitions that satisfy conditions on partition columns.
 *
 * <p>Comparisons with literals are decided here, and those on the first level only touch the keys that they select.
 * DuckDB evaluates any other condition over the keys that remain.
 */
public final class PartitionPruner {
    private final TableRead read;
    private final Engine engine;
    private final List<Column> levels;

    public PartitionPruner(TableRead read, Engine engine) {
        this.read = read;
        this.engine = engine;
        this.levels = read.table().definition().partitionColumns();
    }

    /** Whether the condition names partition columns, and nothing else that is unknown before the scan. */
    public boolean canPrune(RexNode conjunct) {
        ImmutableBitSet used = RelOptUtil.InputFinder.bits(conjunct);
        return !used.isEmpty()
                && used.asList().stream().allMatch(index -> levelOf(index) >= 0)
                && RexUtil.isDeterministic(conjunct)
                && !Rex.hasTrait(conjunct, Form.Trait.UNTRUSTED)
                && !Rex.hasFreeVariable(conjunct);
    }

    public List<PartitionKey> select(List<RexNode> conjuncts) {
        NavigableSet<PartitionKey> candidates = read.table().partitionKeys();
        List<LiteralTest> tests = new ArrayList<>();
        List<RexNode> others = new ArrayList<>();
        for (RexNode conjunct : conjuncts) {
            literalTest(conjunct).ifPresentOrElse(tests::add, () -> others.add(conjunct));
        }
        for (LiteralTest test : tests) {
            candidates = test.narrow(candidates);
        }
        PartitionKey least = tests.stream()
                .filter(test -> test.boundsFirstLevel(-1))
                .map(test -> new PartitionKey(List.copyOf(test.values())))
                .reduce(PartitionKey.NONE, Comparators::max);
        List<LiteralTest> upperBounds =
                tests.stream().filter(test -> test.boundsFirstLevel(1)).toList();
        List<PartitionKey> kept = candidates.tailSet(least, true).stream()
                .takeWhile(key -> upperBounds.stream().allMatch(test -> test.passes(key)))
                .filter(key -> tests.stream().allMatch(test -> test.passes(key)))
                .toList();
        return others.isEmpty() || kept.isEmpty() ? kept : evaluate(Rex.and(others), kept);
    }

    private int levelOf(int columnIndex) {
        return levels.indexOf(read.columns().get(columnIndex));
    }

    private Optional<LiteralTest> literalTest(RexNode conjunct) {
        Form form = Rex.formOf(conjunct);
        List<RexNode> operands = Rex.operands(conjunct);
        if (!(form instanceof Form.Comparison || form instanceof Form.InList)
                || !(operands.get(0) instanceof RexInputRef column)
                || !Rex.typeOf(column).isText()) {
            return Optional.empty();
        }
        Set<String> values = new HashSet<>();
        for (RexNode operand : operands.subList(1, operands.size())) {
            if (!(Rex.formOf(operand) instanceof Form.Literal literal && literal.value() instanceof String text)) {
                return Optional.empty();
            }
            values.add(text);
        }
        Form.Comparator comparator =
                form instanceof Form.Comparison comparison ? comparison.comparator() : Form.Comparator.EQUAL;
        return Optional.of(new LiteralTest(levelOf(column.getIndex()), comparator, values));
    }

    /** The keys travel as one string for each level. A partition value never holds a slash. */
    private List<PartitionKey> evaluate(RexNode condition, List<PartitionKey> keys) {
        StringBuilder source = new StringBuilder("SELECT unnest(range(" + keys.size() + ")) AS position");
        for (int i = 0; i < levels.size(); i++) {
            int level = i;
            String values = DuckLiterals.string(
                    keys.stream().map(key -> key.values().get(level)).collect(joining("/")));
            source.append(", ")
                    .append(DuckTypes.cast(
                            "unnest(string_split(" + values + ", '/'))",
                            levels.get(level).type()))
                    .append(" AS p")
                    .append(level);
        }
        List<String> columns = IntStream.range(0, read.columns().size())
                .mapToObj(index -> "candidates.p" + levelOf(index))
                .toList();
        String sql = "SELECT position FROM (" + source + ") candidates WHERE "
                + QueryPrinter.condition(condition, columns, engine) + " ORDER BY 1";
        return engine.rows(sql, List.of(DataType.BIGINT)).stream()
                .map(row -> keys.get(((Long) requireNonNull(row[0])).intValue()))
                .toList();
    }

    /** A text level compared with one literal or, for equality, with any of several. */
    private record LiteralTest(int level, Form.Comparator comparator, Set<String> values) {
        boolean passes(PartitionKey key) {
            String value = key.values().get(level);
            return comparator.isEquality()
                    ? values.contains(value)
                    : comparator.holds(value.compareTo(values.iterator().next()));
        }

        /** Whether it passes the first values on one side of its literal, and none on this side: -1 below, 1 above. */
        boolean boundsFirstLevel(int side) {
            return level == 0 && comparator.holds(-side) && !comparator.holds(side);
        }

        NavigableSet<PartitionKey> narrow(NavigableSet<PartitionKey> keys) {
            if (level != 0 || !comparator.isEquality()) {
                return keys;
            }
            return values.stream()
                    .flatMap(value -> new PartitionKey(List.of(value)).extensionsIn(keys))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }
}

package dev.mincompute.sql.duckdb;

import static dev.mincompute.sql.types.DataType.BOOLEAN;

import com.google.common.base.Equivalence;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.math.IntMath;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Laziness;
import dev.mincompute.sql.algebra.Laziness.Risk;
import dev.mincompute.sql.algebra.Rex;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Restates an expression so that a part that can fail is not evaluated once an earlier part has decided the result.
 * DuckDB computes all the branches of an AND or OR that is a value, reorders those of a condition by their speed, and
 * computes the tested value of an IN list before anything else.
 */
final class ShortCircuits {
    /** From this many items on, DuckDB makes a join of an IN list. */
    private static final int JOINED_LIST_ITEMS = 5;

    /** Each link of a chain nests the ones before it, so a long one is made of shorter ones. */
    private static final int MOST_LINKS = 8;

    private static final Pattern PLACEHOLDER = Pattern.compile("(WHEN )?\\$(\\d+)( THEN)?");

    /** Each join sets up all the columns again, so further lists of one operator are searched in place. */
    private static final int MOST_JOINED_LISTS = 6;

    private int joinedLists;

    private ShortCircuits() {}

    private record Part(RexNode node, Risk risk) {
        boolean fails() {
            return risk == Risk.FAILS;
        }
    }

    static RexNode value(RexNode node) {
        return values(List.of(node)).get(0);
    }

    static List<RexNode> values(List<RexNode> nodes) {
        return new ShortCircuits().restate(nodes, false);
    }

    /** For expressions of which only counts whether they are true. */
    static List<RexNode> conditions(List<RexNode> nodes) {
        return new ShortCircuits().restate(nodes, true);
    }

    private List<RexNode> restate(List<RexNode> nodes, boolean areConditions) {
        return nodes.stream()
                .map(node -> restate(node, areConditions, false).node())
                .toList();
    }

    private Part restate(RexNode node, boolean isCondition, boolean maybeSkipped) {
        List<RexNode> operands = Rex.operands(node);
        if (operands.isEmpty()) {
            return new Part(node, Risk.CONSTANT.under(node));
        }
        boolean connects = isConnective(node);
        boolean skips = Laziness.skipsOperands(node);
        Set<Integer> conditions = conditionsOf(node);
        List<Part> parts = new ArrayList<>(operands.size());
        Risk greatest = Risk.CONSTANT;
        boolean changed = false;
        boolean laterFails = false;
        for (int i = 0; i < operands.size(); i++) {
            Part part = restate(
                    operands.get(i), connects ? isCondition : conditions.contains(i), maybeSkipped || (skips && i > 0));
            parts.add(part);
            greatest = Comparators.max(greatest, part.risk());
            changed |= !Equivalence.identity().equivalent(part.node(), operands.get(i));
            laterFails |= i > 0 && part.fails();
        }
        List<RexNode> restated = Lists.transform(parts, Part::node);
        RexNode result = changed ? ((RexCall) node).clone(node.getType(), restated) : node;
        if (connects && laterFails && !isCondition) {
            result = chain(parts, node.isA(SqlKind.AND)).node();
        } else if (laterFails && node.isA(SqlKind.AND)) {
            result = allHold(restated);
        } else if (isCondition
                && node.isA(SqlKind.OR)
                && (laterFails || (parts.get(0).fails() && isOpaque(parts)))) {
            result = anyHolds(restated);
        } else if (isJoinedList(node)
                && ((maybeSkipped && parts.get(0).fails()) || ++joinedLists > MOST_JOINED_LISTS)) {
            String items = Rex.placeholders(1, operands.size(), ", ");
            result = Rex.sql(BOOLEAN, "invoke(lambda tested: tested IN (" + items + "), $0)", restated);
        }
        return new Part(result, greatest.under(node));
    }

    private static boolean isConnective(RexNode node) {
        return node.isA(SqlKind.AND) || node.isA(SqlKind.OR);
    }

    /** A long OR is printed as a value. */
    private static boolean isOpaque(List<Part> branches) {
        return branches.size() > ExpressionPrinter.MAX_OPTIMIZED_BRANCHES;
    }

    private static boolean isJoinedList(RexNode node) {
        return Rex.formOf(node) instanceof Form.InList
                && Rex.operands(node).size() > JOINED_LIST_ITEMS
                && Rex.operands(node).stream().skip(1).allMatch(Rex::isConstant);
    }

    /** The operands that a template names only as the condition of a CASE. */
    private static Set<Integer> conditionsOf(RexNode node) {
        if (!(Rex.formOf(node) instanceof Form.Template template)
                || Rex.operands(node).stream().noneMatch(ShortCircuits::isConnective)) {
            return Set.of();
        }
        Map<Integer, Boolean> onlyAsCondition = new HashMap<>();
        PLACEHOLDER
                .matcher(template.sql())
                .results()
                .forEach(use -> onlyAsCondition.merge(
                        Integer.valueOf(use.group(2)),
                        use.group(1) != null && use.group(3) != null,
                        (first, again) -> false));
        return Maps.filterValues(onlyAsCondition, Boolean::booleanValue).keySet();
    }

    static RexNode anyHolds(List<RexNode> conditions) {
        String template =
                "CASE WHEN " + Rex.placeholders(0, conditions.size(), " THEN true WHEN ") + " THEN true ELSE false END";
        return Rex.sql(BOOLEAN, template, conditions);
    }

    private static RexNode allHold(List<RexNode> conditions) {
        String template = IntStream.range(0, conditions.size())
                .mapToObj(i -> "WHEN CASE WHEN $" + i + " THEN false ELSE true END THEN false")
                .collect(Collectors.joining(" ", "CASE ", " ELSE true END"));
        return Rex.sql(BOOLEAN, template, conditions);
    }

    private static Part chain(List<Part> parts, boolean and) {
        List<Part> links = parts.size() <= MOST_LINKS
                ? parts
                : Lists.partition(parts, IntMath.divide(parts.size(), MOST_LINKS, RoundingMode.CEILING)).stream()
                        .map(some -> chain(some, and))
                        .toList();
        return links.stream()
                .reduce((first, next) -> new Part(link(first, next, and), Comparators.max(first.risk(), next.risk())))
                .orElseThrow();
    }

    private static RexNode link(Part first, Part next, boolean and) {
        List<RexNode> both = List.of(first.node(), next.node());
        if (!next.fails()) {
            return and ? Rex.and(both) : Rex.or(both);
        }
        return Rex.sql(
                BOOLEAN,
                and ? "CASE WHEN NOT $0 THEN false ELSE $0 AND $1 END" : "CASE WHEN $0 THEN true ELSE $0 OR $1 END",
                both);
    }
}

package dev.mincompute.sql.duckdb;

import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.algebra.WrittenJoin;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Prints scalar expressions. */
final class ExpressionPrinter {
    private static final String NEARLY_EQUAL = "abs($0 - $1) < 1e-15";

    /** DuckDB's time to optimize an OR or an AND of more branches than this grows with the square of their number. */
    static final int MAX_OPTIMIZED_BRANCHES = 32;

    private final Engine engine;
    private final Names names;
    private final Function<RelNode, String> queries;
    private final Map<Form.Variable, Sql> variables = new HashMap<>();
    private final Set<Form> outerValues = new HashSet<>();
    private int enclosingLambdas;

    ExpressionPrinter(Engine engine, Names names, Function<RelNode, String> queries) {
        this.engine = engine;
        this.names = names;
        this.queries = queries;
    }

    List<Sql> print(List<? extends RexNode> nodes, List<Sql> columns) {
        List<Sql> printed = new ArrayList<>(nodes.size());
        for (RexNode node : nodes) {
            printed.add(print(node, columns));
        }
        return printed;
    }

    Sql print(RexNode node, List<Sql> columns) {
        if (node instanceof RexInputRef column) {
            return columns.get(column.getIndex());
        }
        if (node instanceof RexLiteral literal) {
            return Sql.atom(String.valueOf(literal.getValue()));
        }
        Form form = Rex.formOf(node);
        if (form instanceof Form.Literal literal) {
            return Sql.atom(DuckLiterals.of(literal.value(), Rex.typeOf(node)));
        }
        if (form instanceof Form.Variable variable) {
            return requireNonNull(variables.get(variable));
        }
        if (form instanceof Form.Lambda lambda) {
            return lambda(lambda, Rex.operands(node).get(0), columns);
        }
        if (form instanceof Form.InList && enclosingLambdas == 0) {
            List<RexNode> listed =
                    Rex.operands(node).subList(1, Rex.operands(node).size());
            if (LiteralLists.isLong(listed) && LiteralLists.areLiterals(listed)) {
                return Sql.withSubquery(
                        print(Rex.operands(node).get(0), columns) + " IN (SELECT " + LiteralLists.unnest(listed) + ")");
            }
        }
        if (node.isA(SqlKind.NOT)
                && Rex.formOf(Rex.operands(node).get(0)) instanceof Form.Template negated
                && negated.sql().equals("$0 LIKE $1")) {
            // DuckDB expects most rows to pass NOT LIKE, but only a fifth to pass the NOT of a LIKE.
            return Templates.fill(
                    "$0 NOT LIKE $1", print(Rex.operands(Rex.operands(node).get(0)), columns), names);
        }
        List<Sql> operands = print(Rex.operands(node), columns);
        return form == null
                ? logical(node.getKind(), operands)
                : call(form, node, operands)
                        .onceIf(form.traits().contains(Form.Trait.VOLATILE)
                                || form.traits().contains(Form.Trait.UNTRUSTED));
    }

    /** An expression that selects rows. Its comparisons stay plain, so that DuckDB can join by them. */
    Sql condition(RexNode node, List<Sql> columns) {
        if (node.isA(SqlKind.AND)) {
            return logical(
                    SqlKind.AND,
                    Rex.operands(node).stream()
                            .map(part -> condition(part, columns))
                            .toList());
        }
        return Rex.formOf(node) instanceof Form.Comparison comparison && WideComparisons.areNeeded(Rex.operands(node))
                ? exactComparison(comparison.comparator(), print(Rex.operands(node), columns))
                : print(node, columns);
    }

    /** Keys are compared exactly, DOUBLE ones too: a tolerance would rule out a hash join. */
    Sql joinCondition(List<RexNode> conditions, List<Sql> columns, int leftColumns) {
        List<Sql> conjuncts = new ArrayList<>(List.of(Sql.atom("true")));
        List<Sql> others = new ArrayList<>();
        for (RexNode conjunct : conditions) {
            if (WrittenJoin.isKeyEquality(conjunct, leftColumns)
                    && Rex.formOf(conjunct) instanceof Form.Comparison key) {
                conjuncts.add(exactComparison(key.comparator(), print(Rex.operands(conjunct), columns)));
            } else {
                (conjuncts.size() <= MAX_OPTIMIZED_BRANCHES ? conjuncts : others).add(condition(conjunct, columns));
            }
        }
        if (!others.isEmpty()) {
            // Only as a condition does an AND skip the rows that an earlier branch, such as a cast's guard, has ruled
            // out.
            String all = "CASE WHEN " + Sql.join(others, " AND ") + " THEN true ELSE false END";
            conjuncts.add(Sql.computed(all, others));
        }
        return logical(SqlKind.AND, conjuncts);
    }

    private Sql call(Form form, RexNode node, List<Sql> operands) {
        if (form instanceof Form.Template template) {
            return Templates.fill(template.sql(), operands, names)
                    .fragileIf(form.traits().contains(Form.Trait.VOLATILE));
        }
        if (form instanceof Form.Comparison comparison) {
            if (boundsNestedValue(comparison, Rex.operands(node))) {
                return Sql.computed(
                        opaque(exactComparison(comparison.comparator(), operands)
                                .text()),
                        operands);
            }
            if (comparison.comparator() != Form.Comparator.NULL_SAFE_EQUAL
                    && WideComparisons.areNeeded(Rex.operands(node))) {
                return WideComparisons.any(comparison.comparator().symbol(), operands, names);
            }
            return comparison.tolerant() && !isCorrelationKey(comparison, Rex.operands(node))
                    ? Templates.fill(tolerantTemplate(comparison.comparator()), operands, names)
                    : exactComparison(comparison.comparator(), operands);
        }
        if (form instanceof Form.InList && WideComparisons.areNeeded(Rex.operands(node))) {
            return WideComparisons.any("=", operands, names);
        }
        if (form instanceof Form.InList) {
            return Sql.computed(
                    operands.get(0) + " IN (" + Sql.join(operands.subList(1, operands.size()), ", ") + ")", operands);
        }
        if (form instanceof Form.Java java) {
            return Callbacks.call(java, node, operands, engine, names);
        }
        if (form instanceof Form.Subquery subquery) {
            return subquery(subquery, operands);
        }
        return Sql.computed(WindowClauses.over((Form.Over) form, operands), operands);
    }

    /** DuckDB would join two such bounds into a BETWEEN, which it cannot run on a struct or a list. */
    private static boolean boundsNestedValue(Form.Comparison comparison, List<RexNode> operands) {
        DataType type = Rex.typeOf(operands.get(0));
        return !comparison.comparator().isEquality()
                && (type.isNested() || type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_NTZ))
                && operands.stream().anyMatch(Rex::isConstant);
    }

    /** The same condition, which DuckDB's optimizer does not look into. */
    private static String opaque(String condition) {
        return "CAST(CAST(" + condition + " AS TINYINT) AS BOOLEAN)";
    }

    /** An equality between a subquery and the query around it is the key of a join, too. */
    private boolean isCorrelationKey(Form.Comparison comparison, List<RexNode> operands) {
        return comparison.comparator().isEquality()
                && operands.stream()
                        .anyMatch(side -> Rex.contains(side, part -> outerValues.contains(Rex.formOf(part))))
                && operands.stream().anyMatch(side -> Rex.contains(side, RexInputRef.class::isInstance));
    }

    private static Sql logical(SqlKind kind, List<Sql> operands) {
        String sql = switch (kind) {
            case AND -> Sql.join(operands, " AND ");
            case OR ->
                operands.size() <= MAX_OPTIMIZED_BRANCHES
                        ? Sql.join(operands, " OR ")
                        : opaque(Sql.join(operands, " OR "));
            case NOT -> "NOT " + operands.get(0);
            case IS_NULL -> operands.get(0) + " IS NULL";
            case IS_NOT_NULL -> operands.get(0) + " IS NOT NULL";
            // Calcite adds a cast only to change nullability.
            case CAST -> operands.get(0).text();
            default -> throw new IllegalArgumentException("Unexpected operator " + kind);
        };
        return Sql.computed(sql, operands);
    }

    private static Sql exactComparison(Form.Comparator comparator, List<Sql> operands) {
        String symbol = comparator == Form.Comparator.NULL_SAFE_EQUAL ? "IS NOT DISTINCT FROM" : comparator.symbol();
        return Sql.computed(Sql.join(operands, " " + symbol + " "), operands);
    }

    private static String tolerantTemplate(Form.Comparator comparator) {
        String exact = "$0 " + comparator.symbol() + " $1";
        return switch (comparator) {
            case EQUAL, LESS_OR_EQUAL, GREATER_OR_EQUAL -> exact + " OR " + NEARLY_EQUAL;
            case NOT_EQUAL, LESS, GREATER -> exact + " AND NOT " + NEARLY_EQUAL;
            case NULL_SAFE_EQUAL -> "$0 IS NOT DISTINCT FROM $1 OR coalesce(" + NEARLY_EQUAL + ", false)";
        };
    }

    private Sql lambda(Form.Lambda lambda, RexNode body, List<Sql> columns) {
        List<Sql> parameters = lambda.parameters().stream()
                .map(unused -> Sql.atom(names.variable()))
                .toList();
        Map<Form.Variable, Sql> shadowed = Map.copyOf(variables);
        bind(lambda.parameters(), parameters);
        enclosingLambdas++;
        Sql printed = print(body, columns);
        enclosingLambdas--;
        variables.putAll(shadowed);
        return Sql.lambda(parameters, printed);
    }

    private Sql subquery(Form.Subquery subquery, List<Sql> operands) {
        bind(subquery.parameters(), operands);
        outerValues.addAll(subquery.parameters());
        String query = queries.apply(subquery.plan());
        String sql = switch (subquery.kind()) {
            case SCALAR -> query;
            case EXISTS -> "EXISTS (" + query + ")";
            case IN -> {
                List<Sql> tested = operands.subList(subquery.parameters().size(), operands.size());
                yield tested.size() > 1 && !subquery.parameters().isEmpty()
                        ? correlatedRowIn(tested, query)
                        : "(" + Sql.join(tested, ", ") + ") IN (" + query + ")";
            }
        };
        return Sql.withSubquery(sql);
    }

    /** DuckDB has no correlated IN of several columns. The best match among the rows decides: equal, unknown or none. */
    private String correlatedRowIn(List<Sql> tested, String query) {
        String alias = names.table();
        BinaryOperator<String> each = (symbol, connective) -> IntStream.range(0, tested.size())
                .mapToObj(i -> tested.get(i) + symbol + alias + ".c" + i)
                .collect(Collectors.joining(connective));
        String equal = each.apply(" = ", " AND ");
        String unequal = each.apply(" <> ", " OR ");
        return "SELECT CASE max(CASE WHEN " + equal + " THEN 2 WHEN " + unequal
                + " THEN 0 ELSE 1 END) WHEN 2 THEN true WHEN 1 THEN NULL ELSE false END FROM (" + query + ") "
                + alias;
    }

    private void bind(List<Form.Variable> parameters, List<Sql> values) {
        for (int i = 0; i < parameters.size(); i++) {
            Sql value = values.get(i);
            // An outer column is not a column of the inner query: a block may not select it as if it were.
            variables.put(parameters.get(i), value.shape() == Sql.Shape.COLUMN ? Sql.atom(value.text()) : value);
        }
    }
}

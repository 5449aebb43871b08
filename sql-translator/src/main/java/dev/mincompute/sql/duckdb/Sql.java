package dev.mincompute.sql.duckdb;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.error.InputLimit;
import dev.mincompute.sql.error.Position;
import java.util.List;

/**
 * A printed expression, safe to use as an operand without parentheses.
 *
 * @param fragile whether it raises errors on purpose or is volatile; either rules it out inside TRY
 * @param hasSubquery DuckDB allows none inside TRY or a lambda
 * @param repeatable whether a second copy of it would give the same value
 * @param lambdas how deep the lambdas in it are nested
 */
record Sql(String text, Shape shape, boolean fragile, boolean hasSubquery, boolean repeatable, int lambdas) {
    enum Shape {
        COLUMN,
        /** A literal or a variable: like a column, free to repeat. */
        ATOM,
        LAMBDA,
        COMPUTED
    }

    static Sql column(String text) {
        return new Sql(text, Shape.COLUMN, false, false, true, 0);
    }

    static Sql atom(String text) {
        return new Sql(text, Shape.ATOM, false, false, true, 0);
    }

    static Sql computed(String text, List<Sql> operands) {
        return new Sql(
                "(" + text + ")",
                Shape.COMPUTED,
                operands.stream().anyMatch(Sql::fragile),
                operands.stream().anyMatch(Sql::hasSubquery),
                operands.stream().allMatch(Sql::repeatable),
                operands.stream().mapToInt(Sql::lambdas).max().orElse(0));
    }

    static Sql withSubquery(String text) {
        return new Sql("(" + text + ")", Shape.COMPUTED, true, true, false, 0);
    }

    static Sql lambda(List<Sql> parameters, Sql body) {
        String text = "lambda " + join(parameters, ", ") + ": " + body;
        return new Sql(text, Shape.LAMBDA, body.fragile, false, body.repeatable, 0).nesting(body.lambdas + 1);
    }

    static String join(List<Sql> expressions, String separator) {
        return expressions.stream().map(Sql::text).collect(joining(separator));
    }

    Sql fragileIf(boolean condition) {
        return new Sql(text, shape, fragile || condition, hasSubquery, repeatable, lambdas);
    }

    Sql onceIf(boolean condition) {
        return new Sql(text, shape, fragile, hasSubquery, repeatable && !condition, lambdas);
    }

    /** The same, known to have lambdas at least this deep. */
    Sql nesting(int depth) {
        InputLimit.HELD_VALUES.check(Position.UNKNOWN, depth);
        return new Sql(text, shape, fragile, hasSubquery, repeatable, Math.max(lambdas, depth));
    }

    @Override
    public String toString() {
        return text;
    }
}

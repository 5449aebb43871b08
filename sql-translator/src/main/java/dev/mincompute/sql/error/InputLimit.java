package dev.mincompute.sql.error;

/**
 * MinCompute's own bounds on a statement, far above real use. Past them a short text could take hours, or overflow a
 * stack in DuckDB.
 */
public enum InputLimit {
    /** Above the service's limit on the depth of an expression, which has an error of its own. */
    NESTING(6000, "parentheses, brackets and CASE nested more than %d deep"),
    EXPRESSION_PARTS(1_100_000, "an expression that expands to more than %d parts"),
    /** DuckDB's time to bind doubles with each. */
    LAMBDA_DEPTH(8, "lambdas nested more than %d deep"),
    /** The printer holds a value that is used twice in a lambda, and mostly finds a way not to nest those. */
    HELD_VALUES(16, "lambdas, and conditions on random values, nested more than %d deep"),
    /** Arrow takes 64 levels, and a map is two of them. */
    TYPE_DEPTH(30, "a type nested more than %d deep"),
    TYPE_PARTS(50_000, "a type of more than %d parts"),
    QUERY_DEPTH(4000, "a query more than %d operators deep"),
    QUERY_OPERATORS(50_000, "a query that expands to more than %d operators"),
    /** Above the service's limit on the small tables of a MAPJOIN. */
    JOINS(256, "more than %d joins in one FROM clause"),
    /** Each is a join, and DuckDB orders them all at once. */
    SUBQUERIES(256, "more than %d subqueries in one clause"),
    EXPANSIONS(20_000, "a job that expands views and SQL functions more than %d times");

    private final int most;
    private final String excess;

    InputLimit(int most, String excess) {
        this.most = most;
        this.excess = excess;
    }

    public int most() {
        return most;
    }

    public void check(Position at, long amount) {
        if (amount > most) {
            throw CompileErrors.notEmulated(at, excess.formatted(most));
        }
    }
}

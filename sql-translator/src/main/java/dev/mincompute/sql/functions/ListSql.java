package dev.mincompute.sql.functions;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckTypes;

/** Pieces of templates over DuckDB lists. Each takes its list as a placeholder or a variable, and may repeat it. */
final class ListSql {
    /** Up to this length, searching the list for each element beats sorting it. */
    private static final int SHORT_LIST = 64;

    private ListSql() {}

    /** The list without repeats, in first-seen order. NULL is a value. */
    static String distinct(String list) {
        return """
                CASE WHEN len(%1$s) <= %2$d THEN list_filter(%1$s, lambda e, i: list_position(%1$s, e) = i) \
                ELSE list_select(%1$s, %3$s) END""".formatted(list, SHORT_LIST, endsOfRuns(list, "i = 1", "i - 1"));
    }

    /** For a list without NULL. DuckDB builds a hash table for each list whose distinct values it counts. */
    static String hasRepeats(String list) {
        return """
                CASE WHEN len(%1$s) <= 1 THEN false \
                WHEN len(%1$s) <= %2$d THEN len(list_filter(%1$s, lambda e, i: list_position(%1$s, e) < i)) > 0 \
                ELSE list_unique(%1$s) < len(%1$s) END""".formatted(list, SHORT_LIST);
    }

    /** The position of each value's last occurrence, in ascending order. */
    static String lastPositions(String list) {
        return endsOfRuns(list, "i = len(g)", "i + 1");
    }

    /** NULL sorts lowest. */
    static String ascending(String list) {
        return "list_sort(" + list + ", 'ASC', 'NULLS FIRST')";
    }

    /** The texts, none of them NULL, with a separator that need not be constant. An empty list gives NULL. */
    static String joined(String list, String separator) {
        return "list_aggregate(list_transform(%s, lambda e, i: CASE WHEN i = 1 THEN e ELSE %s || e END), 'string_agg', '')"
                .formatted(list, separator);
    }

    static String hasNull(String list) {
        return "list_count(" + list + ") < len(" + list + ")";
    }

    /** One field of each struct. */
    static String field(String structs, int index) {
        return "list_transform(" + structs + ", lambda e: e['f" + index + "'])";
    }

    /** The result, or NULL if any of the first operands is. Naming an operand here also keeps it out of lambdas. */
    static String unlessAnyNull(int operands, String result) {
        return DuckTypes.unlessNull(Rex.placeholders(0, operands, " IS NOT NULL AND "), result);
    }

    /** The positions of the list's values in their sorted order, with ties by position, as list_grade_up does not promise. */
    static String stableOrder(String list) {
        return field("list_sort(list_transform(" + list + ", lambda e, i: {'f0': e, 'f1': i}))", 1);
    }

    /** Once sorted, equal values form a run that is ordered by position. */
    private static String endsOfRuns(String list, String atEdge, String neighbour) {
        return """
                invoke(lambda g: list_sort(list_filter(g, lambda p, i: %2$s OR %1$s[p] IS DISTINCT FROM %1$s[g[%3$s]])), \
                %4$s)""".formatted(list, atEdge, neighbour, stableOrder(list));
    }
}

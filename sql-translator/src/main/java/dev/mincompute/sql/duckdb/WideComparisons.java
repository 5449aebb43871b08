package dev.mincompute.sql.duckdb;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/**
 * Comparisons of numbers that DuckDB holds in 128 bits. On Arm, DuckDB 2.0 gives wrong values for a comparison of two
 * such columns, though it selects the right rows by one. So it is made the condition of a CASE, and within a lambda,
 * from which no optimization takes it out.
 */
public final class WideComparisons {
    private WideComparisons() {}

    /** A template, if the sides are placeholders. */
    public static String sql(String left, String symbol, String right) {
        return "invoke(lambda l, r: CASE WHEN l " + symbol
                + " r THEN true WHEN l IS NOT NULL AND r IS NOT NULL THEN false END, " + left + ", " + right + ")";
    }

    /** Whether comparing the first operand with any other needs this form. */
    static boolean areNeeded(List<RexNode> operands) {
        DataType type = Rex.typeOf(operands.get(0));
        return (type.is(Kind.INTERVAL_DAY_TIME) || (type.is(Kind.DECIMAL) && type.precision() > DuckTypes.LONG_DIGITS))
                && !Rex.isConstant(operands.get(0))
                && !operands.stream().skip(1).allMatch(Rex::isConstant);
    }

    /** Whether the first operand compares so with any other. */
    static Sql any(String symbol, List<Sql> operands, Names names) {
        return Templates.fill(
                IntStream.range(1, operands.size())
                        .mapToObj(i -> sql("$0", symbol, "$" + i))
                        .collect(Collectors.joining(" OR ")),
                operands,
                names);
    }
}

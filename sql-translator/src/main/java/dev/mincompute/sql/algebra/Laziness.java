package dev.mincompute.sql.algebra;

import com.google.common.collect.Comparators;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Tells which expressions can fail the job, and which are evaluated only on some rows. */
public final class Laziness {
    private Laziness() {}

    /** Whether the call itself, whatever its operands do, can raise an error. Any Java code is taken to. */
    public static boolean raises(RexNode node) {
        Form form = Rex.formOf(node);
        return form instanceof Form.Java
                || (form instanceof Form.Template template && template.sql().contains("error("));
    }

    /** Whether the expression can fail on one row and not on another. */
    public static boolean mayFail(RexNode node) {
        return risk(node) == Risk.FAILS;
    }

    /** Whether a row may do without the call's operands after the first. */
    public static boolean skipsOperands(RexNode node) {
        Form form = Rex.formOf(node);
        if (form instanceof Form.Template template) {
            String sql = template.sql();
            return sql.contains("CASE") || sql.contains("coalesce(") || sql.contains("lambda ");
        }
        return form == null || form instanceof Form.InList;
    }

    /** The value where all the conditions hold and NULL elsewhere, or the value as it is if it cannot fail. */
    public static RexNode guarded(RexNode value, List<RexNode> conditions) {
        List<RexNode> repeatable =
                conditions.stream().filter(RexUtil::isDeterministic).toList();
        return repeatable.isEmpty() || !mayFail(value)
                ? value
                : Rex.sql(Rex.typeOf(value), "CASE WHEN $0 THEN $1 END", Rex.and(repeatable), value);
    }

    /** What a row can do to an expression, from least to most. */
    public enum Risk {
        CONSTANT,
        VARIES,
        FAILS;

        /** That of a node, given the greatest among its operands. */
        public Risk under(RexNode node) {
            if (this == CONSTANT) {
                Form form = Rex.formOf(node);
                boolean varies =
                        node instanceof RexInputRef || form instanceof Form.Variable || form instanceof Form.Subquery;
                return varies ? VARIES : CONSTANT;
            }
            return raises(node) ? FAILS : this;
        }
    }

    private static Risk risk(RexNode node) {
        Risk greatest = Risk.CONSTANT;
        for (RexNode operand : Rex.operands(node)) {
            greatest = Comparators.max(greatest, risk(operand));
        }
        return greatest.under(node);
    }
}

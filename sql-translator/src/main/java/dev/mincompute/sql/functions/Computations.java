package dev.mincompute.sql.functions;

import dev.mincompute.sql.algebra.Bounded;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.Position;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Builds calls that Java code defines, and runs that code as seldom as it can. */
final class Computations {
    private Computations() {}

    /**
     * A call that gives NULL for a NULL operand. Over literals it is a literal itself.
     *
     * @param shortcut see {@link Form.Java}
     */
    static RexNode of(String name, DataType type, List<RexNode> operands, @Nullable String shortcut, Engine.Body body) {
        @Nullable Object[] values = new @Nullable Object[operands.size()];
        for (int i = 0; i < values.length; i++) {
            if (!(Rex.formOf(operands.get(i)) instanceof Form.Literal literal)) {
                return call(name, type, operands, shortcut, body);
            }
            values[i] = literal.value();
        }
        try {
            return Rex.literal(Arrays.asList(values).contains(null) ? null : body.apply(values), type);
        } catch (SqlException failsOnlyIfEvaluated) {
            return call(name, type, operands, null, unused -> {
                throw whileFolding(failsOnlyIfEvaluated);
            });
        }
    }

    /**
     * Gives a template, or Java code with a shortcut, another one for large tables: one that takes DuckDB longer to plan
     * and less time to run. Any rule that the call has comes first.
     */
    static RexNode forManyRows(RexNode general, @Nullable String template) {
        if (template == null) {
            return general;
        }
        Bounded.Rule earlier = Rex.ruleOf(general);
        return Rex.withRule(general, (call, operands) -> {
            Bounded cheaper = earlier == null ? null : earlier.apply(call, operands);
            Form form = Rex.formOf(call);
            if (cheaper != null || form == null) {
                return cheaper;
            }
            if (form instanceof Form.Java java && java.shortcut() != null) {
                form = new Form.Java(java.name(), java.body(), java.traits(), template);
            } else if (form instanceof Form.Template) {
                form = new Form.Template(template, form.traits());
            }
            return new Bounded(Rex.call(form, Rex.typeOf(call), Rex.operands(call)), null);
        });
    }

    /** The service evaluates constants as it plans, and so reports their errors as errors of planning. */
    static SqlException whileFolding(SqlException error) {
        return CompileErrors.planning(Position.UNKNOWN, "SQL Runtime Unretryable Error: " + error.getMessage());
    }

    private static RexNode call(
            String name, DataType type, List<RexNode> operands, @Nullable String shortcut, Engine.Body body) {
        return Rex.call(new Form.Java(name, body, Set.of(Form.Trait.PROPAGATES_NULL), shortcut), type, operands);
    }
}

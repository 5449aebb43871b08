package dev.mincompute.sql.plan;

import dev.mincompute.sql.algebra.CalciteTypes;
import dev.mincompute.sql.algebra.ConstantRows;
import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.ValueWidths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The rows that a query makes up itself: VALUES, and a select of constants from them or from nothing. */
public final class LiteralRows {
    private static final int UNSIZED_VALUE_BYTES = 100;

    private LiteralRows() {}

    public static Optional<List<List<RexNode>>> of(RelNode relation) {
        if (relation instanceof ConstantRows values) {
            return Optional.of(values.rows());
        }
        return relation instanceof Project project
                        && project.getProjects().stream().allMatch(Rex::isConstant)
                ? of(project.getInput()).map(rows -> Collections.nCopies(rows.size(), project.getProjects()))
                : Optional.empty();
    }

    /** The values of the relation's rows after a conversion, if that makes literals of them all. */
    public static Optional<List<@Nullable Object[]>> values(RelNode relation, UnaryOperator<List<RexNode>> conversion) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        for (List<RexNode> written : of(relation).orElse(List.of())) {
            List<RexNode> cells = conversion.apply(written);
            @Nullable Object[] row = new @Nullable Object[cells.size()];
            for (int i = 0; i < row.length; i++) {
                if (!(Rex.formOf(cells.get(i)) instanceof Form.Literal literal)) {
                    return Optional.empty();
                }
                row[i] = literal.value();
            }
            rows.add(row);
        }
        return rows.isEmpty() ? Optional.empty() : Optional.of(rows);
    }

    /** The size of one row, going by its types alone. */
    public static long rowBytes(RelNode relation) {
        return CalciteTypes.columnsOf(relation).stream()
                .mapToLong(type -> ValueWidths.fixedBytes(type).orElse(UNSIZED_VALUE_BYTES))
                .sum();
    }

    static long bytesIn(RelNode relation) {
        return of(relation)
                .map(rows -> rows.size() * rowBytes(relation))
                .orElseGet(() -> relation.getInputs().stream()
                        .mapToLong(LiteralRows::bytesIn)
                        .sum());
    }
}

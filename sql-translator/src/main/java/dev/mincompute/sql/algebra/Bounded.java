package dev.mincompute.sql.algebra;

import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * An expression with what is known of its values.
 *
 * @param compact the same values at the same scale, perhaps as a DECIMAL of another precision that is cheaper to compute
 * @param bounds null if none are known
 */
public record Bounded(
        RexNode node, RexNode compact, @Nullable Bounds bounds) {
    /** A cheaper form of a call, for operands whose values allow one. It gives the same results, and never fails. */
    public interface Rule {
        /** Null if the call, which is over the operands' nodes, must stay as it is. */
        @Nullable
        Bounded apply(RexNode call, List<Bounded> operands);
    }

    public Bounded(RexNode node, @Nullable Bounds bounds) {
        this(node, node, bounds);
    }

    /** Null unless each has bounds. */
    public static @Nullable Bounds union(List<Bounded> values) {
        Bounds union = null;
        for (Bounded value : values) {
            if (value.bounds != null) {
                union = union == null ? value.bounds : union.union(value.bounds);
            } else if (!value.isNull()) {
                return null;
            }
        }
        return union;
    }

    public boolean isNull() {
        return Rex.formOf(node) instanceof Form.Literal literal && literal.value() == null;
    }

    public boolean fits(DataType type) {
        return bounds != null && bounds.fit(type);
    }
}

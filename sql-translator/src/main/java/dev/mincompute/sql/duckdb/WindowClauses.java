package dev.mincompute.sql.duckdb;

import com.google.common.collect.Iterables;
import dev.mincompute.sql.algebra.Form;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints aggregate and window calls from their printed operands. */
final class WindowClauses {
    private static final Set<String> SKIPPING_NULLS = Set.of("count", "sum", "avg", "min", "max");

    private WindowClauses() {}

    static String aggregation(Form.Aggregation call, List<Sql> operands) {
        return call.function() + "("
                + (call.distinct() ? "DISTINCT " : "")
                + Sql.join(operands.subList(0, call.arguments()), ", ")
                + call.constants().stream().map(constant -> ", " + constant).collect(Collectors.joining())
                + orderBy(operands.subList(call.arguments(), operands.size()), call.order())
                + (call.ignoresNulls() ? " IGNORE NULLS" : "")
                + ")"
                + (call.filtered() ? " FILTER (WHERE " + operands.get(call.operandCount() - 1) + ")" : "");
    }

    /** The same aggregate over NULL in place of the rows that its filter drops, if that comes to the same. */
    static Optional<String> withoutFilter(Form.Aggregation call, List<Sql> operands) {
        if (!call.filtered()
                || call.arguments() > 1
                || !call.order().isEmpty()
                || !SKIPPING_NULLS.contains(call.function())) {
            return Optional.empty();
        }
        String value = call.arguments() == 0 ? "true" : operands.get(0).text();
        return Optional.of("%s(%sCASE WHEN %s THEN %s END)"
                .formatted(call.function(), call.distinct() ? "DISTINCT " : "", Iterables.getLast(operands), value));
    }

    static String over(Form.Over over, List<Sql> operands) {
        int firstKey = over.function().operandCount();
        int firstOrderKey = firstKey + over.partitionKeys();
        return aggregation(over.function(), operands) + " OVER ("
                + (over.partitionKeys() == 0
                        ? ""
                        : "PARTITION BY " + Sql.join(operands.subList(firstKey, firstOrderKey), ", "))
                + orderBy(operands.subList(firstOrderKey, operands.size()), over.order())
                + frame(over.frame())
                + ")";
    }

    static String orderBy(List<Sql> keys, List<Form.Direction> directions) {
        StringJoiner sql = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
        for (int i = 0; i < directions.size(); i++) {
            Form.Direction direction = directions.get(i);
            // DuckDB refuses to order by a bare literal.
            String key = keys.get(i).shape() == Sql.Shape.ATOM
                    ? "coalesce(" + keys.get(i) + ")"
                    : keys.get(i).text();
            sql.add(key
                    + (direction.descending() ? " DESC" : "")
                    + (direction.nullsFirst() ? " NULLS FIRST" : " NULLS LAST"));
        }
        return sql.toString();
    }

    private static String frame(Form.@Nullable Frame frame) {
        return frame == null
                ? ""
                : " " + frame.unit() + " BETWEEN " + bound(frame.start(), "PRECEDING") + " AND "
                        + bound(frame.end(), "FOLLOWING") + " EXCLUDE "
                        + frame.exclusion().name().replace('_', ' ');
    }

    private static String bound(@Nullable BigDecimal offset, String unboundedSide) {
        if (offset == null) {
            return "UNBOUNDED " + unboundedSide;
        }
        return offset.signum() == 0
                ? "CURRENT ROW"
                : offset.abs().toPlainString() + (offset.signum() < 0 ? " PRECEDING" : " FOLLOWING");
    }
}

package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.DOUBLE;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.functions.NativeAggregate.Option;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Functions that need OVER. */
final class WindowFunctions {
    /** No partition has this many rows, and DuckDB can add it to a row's number without overflow. */
    private static final long FARTHEST_ROW = 1L << 48;

    private WindowFunctions() {}

    static void declare(FunctionLibrary library) {
        library.window("row_number", "rank", "dense_rank").bind(call -> frameless(call, BIGINT));
        library.window("percent_rank", "cume_dist").bind(call -> frameless(call, DOUBLE));
        library.window("ntile").takes(BIGINT).bind(call -> frameless(call, BIGINT, rowCount(call, 0, 1)));
        library.window("lag", "lead").takes(ANY).optionally(BIGINT, ANY).bind(WindowFunctions::neighbour);
        library.window("first_value", "last_value")
                .takes(ANY)
                .optionally(BOOLEAN)
                .bind(call -> picking(call, 1).apply(call, call.type(0), call.argument(0)));
        library.window("nth_value")
                .takes(ANY, BIGINT)
                .optionally(BOOLEAN)
                .bind(call -> picking(call, 2).apply(call, call.type(0), call.argument(0), rowCount(call, 1, 1)));
        library.window("cluster_sample").takes(BIGINT).optionally(BIGINT).bind(WindowFunctions::sample);
    }

    private static RexNode frameless(FunctionCall call, DataType result, RexNode... arguments) {
        return NativeAggregate.of(call.name(), Option.FRAMELESS).apply(call, result, arguments);
    }

    private static RexNode rowCount(FunctionCall call, int index, long least) {
        return Rex.bigint(Math.min(call.integerConstant(index, least, Long.MAX_VALUE), FARTHEST_ROW));
    }

    private static RexNode neighbour(FunctionCall call) {
        if (!call.site().has(CallSite.Clause.WINDOW_ORDER)) {
            throw call.error("window function " + call.name() + " needs an ORDER BY in its window");
        }
        RexNode offset = call.count() > 1 ? rowCount(call, 1, 0) : Rex.bigint(1);
        if (call.count() < 3) {
            return frameless(call, call.type(0), call.argument(0), offset);
        }
        DataType type = call.environment().coercion().isImplicit(call.type(2), call.type(0))
                ? call.type(0)
                : call.commonType(List.of(call.argument(0), call.argument(2)));
        return frameless(call, type, call.cast(call.argument(0), type), offset, call.cast(call.argument(2), type));
    }

    /** A function that picks one value of the frame, and skips NULLs if the argument at this position says so. */
    private static NativeAggregate picking(FunctionCall call, int ignoreNulls) {
        return call.count() > ignoreNulls && Boolean.TRUE.equals(call.constant(ignoreNulls))
                ? NativeAggregate.of(call.name(), Option.IGNORE_NULLS)
                : NativeAggregate.of(call.name());
    }

    private static RexNode sample(FunctionCall call) {
        RexNode position = NativeAggregate.of("row_number", Option.SHUFFLED).apply(call, BIGINT);
        if (IntStream.range(0, call.count()).anyMatch(i -> call.constant(i) == null)) {
            return Rex.literal(null, BOOLEAN);
        }
        long parts = call.integerConstant(0, 1, Long.MAX_VALUE);
        if (call.count() == 1) {
            return Rex.sql(BOOLEAN, "$0 <= $1", position, Rex.bigint(parts));
        }
        RexNode rows = NativeAggregate.of("count", Option.SHUFFLED).apply(call, BIGINT);
        return Rex.sql(
                BOOLEAN,
                "CAST($0 - 1 AS HUGEINT) * $1 - CAST($2 AS HUGEINT) * $3 < 0",
                position,
                Rex.bigint(parts),
                rows,
                Rex.bigint(call.integerConstant(1, 1, parts)));
    }
}

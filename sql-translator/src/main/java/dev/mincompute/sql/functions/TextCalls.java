package dev.mincompute.sql.functions;

import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BINARY;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.INT;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.TypePattern;
import dev.mincompute.sql.types.Utf8Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** What the families of functions over text share. */
final class TextCalls {
    /** Whether the first operand has a character beyond ASCII. */
    static final String NOT_ASCII = "strlen($0) <> length($0)";

    /**
     * Whether the first operand holds an escape of {@link Utf8Text}, so that DuckDB does not see its true bytes. Those
     * are the characters whose bytes begin with F4 8F BE or F4 8F BF, and a search for them is quicker than a pattern.
     */
    static final String HAS_ESCAPE = "contains(hex($0), 'F48FB') AND regexp_matches($0, '[\\x{10FF80}-\\x{10FFFF}]')";

    /** As {@link #HAS_ESCAPE}, and quicker where most text is ASCII. */
    static final String HAS_RAW_BYTES = NOT_ASCII + " AND " + HAS_ESCAPE;

    /** A STRING or BINARY, which {@link #bytes} reads. */
    static final TypePattern BYTES = new TypePattern() {
        @Override
        public Optional<DataType> match(DataType actual, Coercion coercion) {
            return actual.equals(BINARY) ? Optional.of(BINARY) : DataType.STRING.match(actual, coercion);
        }

        @Override
        public String toString() {
            return "STRING or BINARY";
        }
    };

    private static final int MAX_MEMOIZED = 256;

    private TextCalls() {}

    static byte[] bytes(Arguments arguments, int index) {
        return arguments.get(index) instanceof String text ? Utf8Text.encode(text) : arguments.bytes(index);
    }

    static long integerOr(Arguments arguments, int index, long omitted) {
        return index < arguments.count() ? arguments.integer(index) : omitted;
    }

    static String stringOr(Arguments arguments, int index, String omitted) {
        return index < arguments.count() ? arguments.string(index) : omitted;
    }

    /** The argument's value, if it was written as a literal other than NULL. */
    static <T> Optional<T> literal(FunctionCall call, int index, Class<T> type) {
        return Rex.formOf(call.argument(index)) instanceof Form.Literal literal
                ? Optional.ofNullable(literal.value()).map(type::cast)
                : Optional.empty();
    }

    /** As {@link #literal}, for an optional argument. */
    static <T> Optional<T> literalOr(FunctionCall call, int index, Class<T> type, T omitted) {
        return index < call.count() ? literal(call, index, type) : Optional.of(omitted);
    }

    /** A BIGINT length or position, which is an INT in the Hive-compatible edition. */
    static RexNode counted(FunctionCall call, RexNode count) {
        return call.settings().hiveCompatible()
                ? Rex.sql(INT, DuckTypes.cast("$0", INT), List.of(count), Form.Trait.PROPAGATES_NULL)
                : count;
    }

    static RexNode counted(FunctionCall call, String template) {
        return counted(call, call.sql(BIGINT, template));
    }

    /** What a Java body returns for an argument outside its domain: NULL, or in strict mode the error. */
    static @Nullable Object invalid(FunctionCall call, String detail) {
        return call.badValue(RuntimeErrors.invalidArgument(call.name(), detail));
    }

    /** Java code whose NULL means an argument outside its domain. */
    static RexNode javaOrInvalid(FunctionCall call, DataType result, String detail, JavaBody body) {
        return call.java(result, arguments -> {
            Object value = body.apply(arguments);
            return value == null ? invalid(call, detail) : value;
        });
    }

    /** Remembers what the latest patterns or paths were parsed to: most rows repeat them. */
    static <T> Function<String, T> memoized(Function<String, T> parser) {
        Map<String, T> parsed = new ConcurrentHashMap<>();
        return text -> {
            if (parsed.size() > MAX_MEMOIZED) {
                parsed.clear();
            }
            return parsed.computeIfAbsent(text, parser);
        };
    }

    /** A template for most rows, and Java for those that meet a condition, on which the template would be wrong. */
    static RexNode sqlUnless(FunctionCall call, DataType result, String template, String condition, JavaBody body) {
        return sqlUnless(call, shared -> shared.sql(result, template), condition, body);
    }

    static RexNode sqlUnless(
            FunctionCall call, Function<FunctionCall, RexNode> usual, String condition, JavaBody body) {
        return evaluatingOnce(call, shared -> {
            RexNode inDuckDb = usual.apply(shared);
            DataType result = Rex.typeOf(inDuckDb);
            return Rex.sql(
                    result,
                    "CASE WHEN $0 THEN $1 ELSE $2 END",
                    shared.sql(BOOLEAN, condition),
                    shared.java(result, body),
                    inDuckDb);
        });
    }

    /**
     * Builds an expression that may use each argument many times, and must give NULL if any of them is NULL. The
     * variables are numbered by position, so that equal calls stay equal, and below zero, apart from the binder's.
     */
    static RexNode evaluatingOnce(FunctionCall call, Function<FunctionCall, RexNode> expression) {
        List<RexNode> shared = new ArrayList<>(call.arguments());
        List<Form.Variable> variables = new ArrayList<>();
        List<RexNode> operands = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            Form form = Rex.formOf(call.argument(i));
            if (!(form instanceof Form.Literal) && !(form instanceof Form.Variable)) {
                Form.Variable variable = new Form.Variable(-1 - i);
                variables.add(variable);
                operands.add(call.argument(i));
                shared.set(i, Rex.call(variable, call.type(i), List.of()));
            }
        }
        RexNode body = expression.apply(call.with(shared));
        if (variables.isEmpty()) {
            return body;
        }
        DataType result = Rex.typeOf(body);
        operands.add(0, Rex.call(new Form.Lambda(variables), result, List.of(body)));
        return call.with(operands).sql(result, "invoke(" + Rex.placeholders(0, operands.size(), ", ") + ")");
    }
}

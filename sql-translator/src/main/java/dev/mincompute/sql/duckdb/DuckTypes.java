package dev.mincompute.sql.duckdb;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/**
 * How DuckDB holds each MaxCompute type.
 *
 * <p>DATETIME is a TIMESTAMP in UTC. DuckDB's own nanosecond type spans only 1677 to 2262, so TIMESTAMP and
 * TIMESTAMP_NTZ are a struct of the time in microseconds, {@code t}, and the remaining nanoseconds, {@code n}. The
 * fields of a STRUCT are named by position: {@code f0}, {@code f1}….
 */
public final class DuckTypes {
    /** Up to this precision, DuckDB holds a DECIMAL in 64 bits. */
    public static final int LONG_DIGITS = 18;

    private DuckTypes() {}

    public static String name(DataType type) {
        return switch (type.kind()) {
            case VOID, BOOLEAN -> "BOOLEAN";
            case TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE -> type.kind().name();
            case INT, INTERVAL_YEAR_MONTH -> "INTEGER";
            case DECIMAL -> "DECIMAL(" + type.storedPrecision() + "," + type.scale() + ")";
            case STRING, VARCHAR, CHAR, JSON -> "VARCHAR";
            case BINARY -> "BLOB";
            case DATETIME -> "TIMESTAMP";
            case TIMESTAMP, TIMESTAMP_NTZ -> "STRUCT(t TIMESTAMP, n SMALLINT)";
            case INTERVAL_DAY_TIME -> "DECIMAL(27,9)";
            case ARRAY, VECTOR -> name(type.element()) + "[]";
            case MAP -> "MAP(" + name(type.key()) + ", " + name(type.value()) + ")";
            case STRUCT ->
                fields(type, i -> "f" + i + " " + name(type.children().get(i)), "STRUCT(", ")");
        };
    }

    public static String cast(String sql, DataType type) {
        return "CAST(" + sql + " AS " + name(type) + ")";
    }

    /** A conversion on which DuckDB agrees with the service, and which cannot fail. */
    public static RexNode cast(RexNode value, DataType type) {
        return Rex.typeOf(value).equals(type)
                ? value
                : Rex.sql(type, cast("$0", type), List.of(value), Form.Trait.PROPAGATES_NULL);
    }

    /** A struct built from an expression for each field. */
    public static String struct(DataType type, IntFunction<String> field) {
        return fields(type, i -> "'f" + i + "': " + field.apply(i), "{", "}");
    }

    /** A TIMESTAMP or TIMESTAMP_NTZ built from its parts. The first is named twice: a struct of NULLs is not NULL. */
    public static String timestamp(String microseconds, String nanoseconds) {
        return unlessNull(microseconds, "{'t': " + microseconds + ", 'n': CAST(" + nanoseconds + " AS SMALLINT)}");
    }

    /** The length of text in the service's bytes: an escape of {@link Utf8Text} stands for one. */
    public static String byteLength(String text) {
        return "strlen(regexp_replace(" + text + ", '[\\x{10FF80}-\\x{10FFFF}]', '?', 'g'))";
    }

    public static String unlessNull(String tested, String result) {
        return "CASE WHEN " + tested + " IS NOT NULL THEN " + result + " END";
    }

    private static String fields(DataType type, IntFunction<String> field, String open, String close) {
        return IntStream.range(0, type.children().size()).mapToObj(field).collect(joining(", ", open, close));
    }
}

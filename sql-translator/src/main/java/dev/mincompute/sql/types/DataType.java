package dev.mincompute.sql.types;

import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.error.InputLimit;
import dev.mincompute.sql.error.Position;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A MaxCompute type. Every type admits NULL.
 *
 * @param precision the digits of a DECIMAL, the length of a CHAR or VARCHAR, or the dimension of a VECTOR
 * @param children an array's or vector's element, a map's key and value, or a struct's fields
 */
public record DataType(Kind kind, int precision, int scale, List<DataType> children, List<String> fieldNames)
        implements TypePattern {
    public static final int MAX_PRECISION = 38;

    public static final DataType VOID = of(Kind.VOID);
    public static final DataType BOOLEAN = of(Kind.BOOLEAN);
    public static final DataType TINYINT = of(Kind.TINYINT);
    public static final DataType SMALLINT = of(Kind.SMALLINT);
    public static final DataType INT = of(Kind.INT);
    public static final DataType BIGINT = of(Kind.BIGINT);
    public static final DataType FLOAT = of(Kind.FLOAT);
    public static final DataType DOUBLE = of(Kind.DOUBLE);
    public static final DataType STRING = of(Kind.STRING);
    public static final DataType BINARY = of(Kind.BINARY);
    public static final DataType DATE = of(Kind.DATE);
    public static final DataType DATETIME = of(Kind.DATETIME);
    public static final DataType TIMESTAMP = of(Kind.TIMESTAMP);
    public static final DataType TIMESTAMP_NTZ = of(Kind.TIMESTAMP_NTZ);
    public static final DataType INTERVAL_YEAR_MONTH = of(Kind.INTERVAL_YEAR_MONTH);
    public static final DataType INTERVAL_DAY_TIME = of(Kind.INTERVAL_DAY_TIME);
    public static final DataType JSON = of(Kind.JSON);
    public static final DataType DECIMAL = decimal(MAX_PRECISION, 18);

    /** The fixed DECIMAL of the 1.0 edition. Only 38 of its digits can be held; a longer value is refused. */
    public static final DataType LEGACY_DECIMAL = decimal(54, 18);

    public DataType {
        children = List.copyOf(children);
        fieldNames = List.copyOf(fieldNames);
        checkedParts(children, 1);
    }

    private static int checkedParts(List<DataType> types, int depth) {
        int parts = 0;
        for (DataType type : types) {
            InputLimit.TYPE_DEPTH.check(Position.UNKNOWN, depth);
            parts += 1 + checkedParts(type.children, depth + 1);
            InputLimit.TYPE_PARTS.check(Position.UNKNOWN, parts);
        }
        return parts;
    }

    /** The type of a kind that takes no parameters. */
    public static DataType of(Kind kind) {
        return sized(kind, 0);
    }

    /** A CHAR or VARCHAR. */
    public static DataType sized(Kind kind, int length) {
        return new DataType(kind, length, 0, List.of(), List.of());
    }

    public static DataType decimal(int precision, int scale) {
        return new DataType(Kind.DECIMAL, precision, scale, List.of(), List.of());
    }

    public static DataType array(DataType element) {
        return new DataType(Kind.ARRAY, 0, 0, List.of(element), List.of());
    }

    public static DataType vector(DataType element, int dimension) {
        return new DataType(Kind.VECTOR, dimension, 0, List.of(element), List.of());
    }

    public static DataType map(DataType key, DataType value) {
        return new DataType(Kind.MAP, 0, 0, List.of(key, value), List.of());
    }

    public static DataType struct(List<String> names, List<DataType> types) {
        return new DataType(Kind.STRUCT, 0, 0, types, names);
    }

    public DataType withChildren(List<DataType> newChildren) {
        return new DataType(kind, precision, scale, newChildren, fieldNames);
    }

    public DataType element() {
        return children.get(0);
    }

    public DataType key() {
        return children.get(0);
    }

    public DataType value() {
        return children.get(1);
    }

    /** A map's entry as a struct of key and value. */
    public DataType entry() {
        return struct(List.of("key", "value"), children);
    }

    public int storedPrecision() {
        return Math.min(precision, MAX_PRECISION);
    }

    public int integerDigits() {
        return storedPrecision() - scale;
    }

    @Override
    public Optional<DataType> match(DataType actual, Coercion coercion) {
        return coercion.isImplicit(actual, this) ? Optional.of(this) : Optional.empty();
    }

    public boolean is(Kind other) {
        return kind == other;
    }

    public boolean isInteger() {
        return kind == Kind.TINYINT || kind == Kind.SMALLINT || kind == Kind.INT || kind == Kind.BIGINT;
    }

    public boolean isFloating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    public boolean isNumeric() {
        return isInteger() || isFloating() || kind == Kind.DECIMAL;
    }

    public boolean isText() {
        return kind == Kind.STRING || kind == Kind.VARCHAR || kind == Kind.CHAR;
    }

    public boolean isTemporal() {
        return kind == Kind.DATE || kind == Kind.DATETIME || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ;
    }

    public boolean isInterval() {
        return kind == Kind.INTERVAL_YEAR_MONTH || kind == Kind.INTERVAL_DAY_TIME;
    }

    public boolean isNested() {
        return !children.isEmpty();
    }

    /** The type of an array's or vector's element, or of a struct's field, at this position. */
    public DataType part(int index) {
        return children.get(kind == Kind.STRUCT ? index : 0);
    }

    /** Whether values can be compared, sorted and grouped. */
    public boolean isComparable() {
        return hasEquality() && !contains(Kind.MAP);
    }

    public boolean hasEquality() {
        return !contains(Kind.JSON) && !contains(Kind.VECTOR);
    }

    /** Whether this type is, or holds at any depth, one of the given kind. */
    public boolean contains(Kind other) {
        return kind == other || children.stream().anyMatch(child -> child.contains(other));
    }

    /** The spelling of table schemas and Tunnel sessions: {@code array<decimal(10,2)>}. */
    public String schemaName() {
        return spell(name -> name.toLowerCase(Locale.ROOT));
    }

    /** The spelling of errors, DESC and EXPLAIN OUTPUT: upper case, except {@code struct}. */
    @Override
    public String toString() {
        return spell(name -> name);
    }

    private String spell(UnaryOperator<String> letterCase) {
        String name = letterCase.apply(kind.name());
        return switch (kind) {
            case DECIMAL -> precision > MAX_PRECISION ? name : name + "(" + precision + "," + scale + ")";
            case CHAR, VARCHAR -> name + "(" + precision + ")";
            case VECTOR -> name + "(" + element().spell(letterCase) + "," + precision + ")";
            case ARRAY, MAP ->
                children.stream().map(child -> child.spell(letterCase)).collect(joining(",", name + "<", ">"));
            case STRUCT ->
                IntStream.range(0, children.size())
                        .mapToObj(i -> fieldNames.get(i) + ":" + children.get(i).spell(letterCase))
                        .collect(joining(",", "struct<", ">"));
            default -> name;
        };
    }

    /** Types are compared for each cell, and a record's own methods are slow under the quick compiler. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataType type
                && kind == type.kind
                && precision == type.precision
                && scale == type.scale
                && children.equals(type.children)
                && fieldNames.equals(type.fieldNames);
    }

    @Override
    public int hashCode() {
        return ((kind.hashCode() * 31 + precision) * 31 + scale) * 31 + children.hashCode();
    }
}

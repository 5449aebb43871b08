package dev.mincompute.sql.functions;

import static java.util.Objects.requireNonNull;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.catalog.Environment;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.Position;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.ValueCast;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Builds conversions. {@link ValueCast} defines them; DuckDB runs those on which it agrees exactly. */
public final class Casts {
    private Casts() {}

    public static RexNode explicit(Position at, RexNode value, DataType to, Environment environment) {
        if (JsonCasts.converts(Rex.typeOf(value), to)) {
            return JsonCasts.apply(value, to, environment);
        }
        if (!environment.coercion().isExplicit(Rex.typeOf(value), to)) {
            if (to.is(Kind.VECTOR) != Rex.typeOf(value).is(Kind.VECTOR)) {
                throw CompileErrors.notEmulated(at, "CAST from " + Rex.typeOf(value) + " to " + to);
            }
            throw CompileErrors.illegalCast(at, Rex.typeOf(value), to);
        }
        return toDeclared(value, to, environment);
    }

    public static void requireImplicit(Position at, RexNode value, DataType to, Environment environment) {
        if (!environment.coercion().isImplicit(Rex.typeOf(value), to)) {
            throw CompileErrors.illegalCast(at, Rex.typeOf(value), to);
        }
    }

    /** Converts a value whose conversion is already known to exist, to a type that the user wrote. */
    public static RexNode toDeclared(RexNode value, DataType to, Environment environment) {
        return convert("cast", value, to, environment.valueCast(), environment);
    }

    /** Converts a value whose conversion is already known to exist, to a type that was worked out here. */
    public static RexNode apply(RexNode value, DataType to, Environment environment) {
        return to.contains(Kind.DECIMAL)
                ? convert("widen", value, to, environment.valueCast().keepingNumbers(), environment)
                : toDeclared(value, to, environment);
    }

    private static RexNode convert(String name, RexNode value, DataType to, ValueCast cast, Environment environment) {
        DataType from = Rex.typeOf(value);
        if (from.equals(to)) {
            return value;
        }
        if (from.is(Kind.VOID)) {
            return Rex.literal(null, to);
        }
        boolean exact = isExactInDuckDb(from, to) && !(Rex.formOf(value) instanceof Form.Literal);
        String shortcut = exact ? null : CastShortcuts.of(from, to, environment.settings());
        RexNode converted = exact
                ? DuckTypes.cast(value, to)
                : Computations.of(name, to, List.of(value), shortcut, arguments -> cast.apply(arguments[0], from, to));
        if (!to.isInteger() && !to.is(Kind.DECIMAL)) {
            return converted;
        }
        return Computations.forManyRows(
                Rex.withRule(converted, BoundedArithmetic::cast),
                shortcut != null && from.is(Kind.DECIMAL) && to.is(Kind.DECIMAL)
                        ? DecimalShortcuts.roundedByEstimate("$0", from, to.scale(), to, shortcut)
                        : null);
    }

    /** Converts an operand of a comparison. A number beyond a DECIMAL type becomes that type's nearest value. */
    public static RexNode forComparison(RexNode value, DataType to, Environment environment) {
        DataType from = Rex.typeOf(value);
        if (!to.is(Kind.DECIMAL) || !(from.isText() || from.isFloating())) {
            return apply(value, to, environment);
        }
        ValueCast cast = environment.valueCast();
        BigDecimal greatest = new BigDecimal("9".repeat(to.storedPrecision())).movePointLeft(to.scale());
        return Computations.of(
                "cast", to, List.of(value), CastShortcuts.of(from, to, environment.settings()), arguments -> {
                    BigDecimal number = cast.toUnboundedDecimal(requireNonNull(arguments[0]), from, to);
                    return number == null ? null : number.min(greatest).max(greatest.negate());
                });
    }

    /** The functions named after a type, such as {@code bigint(x)}. */
    static void declare(FunctionLibrary library) {
        for (DataType type : List.of(
                DataType.BOOLEAN,
                DataType.TINYINT,
                DataType.SMALLINT,
                DataType.INT,
                DataType.BIGINT,
                DataType.FLOAT,
                DataType.DOUBLE,
                DataType.STRING,
                DataType.BINARY,
                DataType.TIMESTAMP)) {
            library.scalar(type.schemaName())
                    .when(settings -> settings.newTypes() || !type.kind().isNew())
                    .takes(Patterns.ANY)
                    .bind(call -> explicit(call.at(), call.argument(0), type, call.environment()));
        }
    }

    private static boolean isExactInDuckDb(DataType from, DataType to) {
        if (to.is(Kind.STRING)) {
            return from.isText() || from.isInteger();
        }
        if (to.is(Kind.DECIMAL) && (from.isInteger() || from.is(Kind.DECIMAL))) {
            DataType digits = Coercion.asDecimal(from);
            return digits.scale() <= to.scale() && digits.integerDigits() <= to.integerDigits();
        }
        boolean widens = !from.is(Kind.DECIMAL)
                && from.isNumeric()
                && to.isNumeric()
                && Coercion.widerNumber(from, to).equals(to);
        return (widens && !to.is(Kind.DECIMAL)) || (from.is(Kind.BOOLEAN) && to.isInteger());
    }
}

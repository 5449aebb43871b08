package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.Patterns.ANY;
import static dev.mincompute.sql.functions.Patterns.ANY_ARRAY;
import static dev.mincompute.sql.functions.Patterns.ANY_MAP;
import static dev.mincompute.sql.functions.Patterns.LAMBDA;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.STRING;

import dev.mincompute.sql.algebra.Form;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.Coercion;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.TypePattern;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Functions that build, read and transform maps. */
final class MapFunctions {
    private static final TypePattern ENTRIES = TypePattern.where(
            "ARRAY<STRUCT<K, V>>",
            type -> type.is(Kind.ARRAY)
                    && type.element().is(Kind.STRUCT)
                    && type.element().children().size() == 2,
            DataType.array(DataType.map(STRING, DataType.VOID).entry()));

    /** Applies the lambda {@code $1} to each entry of the map {@code $0}. */
    private static final String EACH_ENTRY =
            "list_transform(map_entries($0), lambda e: invoke($1, e['key'], e['value']))";

    private MapFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("map").thenAny(ANY).bind(MapFunctions::map);
        library.scalar("index").takes(ANY_MAP, ANY).bind(MapFunctions::lookUp);
        library.scalar("map_keys")
                .takes(ANY_MAP)
                .bind(call -> call.sql(DataType.array(call.type(0).key()), "map_keys($0)"));
        library.scalar("map_values")
                .takes(ANY_MAP)
                .bind(call -> call.sql(DataType.array(call.type(0).value()), "map_values($0)"));
        library.scalar("map_entries")
                .takes(ANY_MAP)
                .bind(call -> call.sql(DataType.array(call.type(0).entry()), MapBuilder.entries("$0")));
        library.scalar("multimap_from_entries").takes(ENTRIES).bind(call -> multimap(call, call.argument(0)));
        library.scalar("map_filter").takes(ANY_MAP, LAMBDA).bind(MapFunctions::filter);
        library.scalar("transform_values").takes(ANY_MAP, LAMBDA).bind(MapFunctions::transformValues);
        library.scalar("map_zip_with").takes(ANY_MAP, ANY_MAP, LAMBDA).bind(MapFunctions::zipWith);
        declareWithPolicy(library, "map_concat", named -> named.takes(ANY_MAP).thenAny(ANY_MAP), MapFunctions::concat);
        declareWithPolicy(
                library, "map_from_arrays", named -> named.takes(ANY_ARRAY, ANY_ARRAY), MapFunctions::fromArrays);
        declareWithPolicy(
                library,
                "map_from_entries",
                named -> named.takes(ENTRIES),
                (call, first, builder) -> builder.ofEntries(call.argument(first)));
        declareWithPolicy(
                library, "transform_keys", named -> named.takes(ANY_MAP, LAMBDA), MapFunctions::transformKeys);
    }

    /** Binds a call whose own arguments start at {@code first}, after the policy if there is one. */
    private interface PolicyBinding {
        RexNode bind(FunctionCall call, int first, MapBuilder builder);
    }

    private static void declareWithPolicy(
            FunctionLibrary library, String name, UnaryOperator<Declaration> parameters, PolicyBinding binding) {
        parameters.apply(library.scalar(name)).bind(call -> binding.bind(call, 0, MapBuilder.bySetting(call)));
        parameters
                .apply(library.scalar(name).takes(STRING))
                .bind(call -> binding.bind(call, 1, MapBuilder.byFirstArgument(call)));
    }

    static RexNode multimap(FunctionCall call, RexNode entries) {
        return MapBuilder.grouped(
                call, entries, DataType.array(Rex.typeOf(entries).element().value()), values -> values);
    }

    private static RexNode map(FunctionCall call) {
        if (call.count() % 2 != 0) {
            throw CompileErrors.argumentCount(call.at(), call.name(), "an even number of", call.count());
        }
        RexNode keys = everyOther(call, 0);
        RexNode values = everyOther(call, 1);
        DataType type = MapBuilder.type(
                call, Rex.typeOf(keys).element(), Rex.typeOf(values).element());
        return Rex.sql(
                type,
                areDistinctNames(keys)
                        ? "map($0, $1)"
                        : MapBuilder.bySetting(call).ofLists("$0", "$1"),
                keys,
                values);
    }

    private static RexNode everyOther(FunctionCall call, int first) {
        return call.invoke(
                "array",
                IntStream.iterate(first, i -> i < call.count(), i -> i + 2)
                        .mapToObj(call::argument)
                        .toArray(RexNode[]::new));
    }

    /** The usual keys, text literals that all differ, need no check for each row. */
    private static boolean areDistinctNames(RexNode keys) {
        return Rex.formOf(keys) instanceof Form.Literal literal
                && literal.value() instanceof List<?> names
                && names.stream().filter(String.class::isInstance).distinct().count() == names.size();
    }

    private static RexNode lookUp(FunctionCall call) {
        DataType map = call.type(0);
        Coercion coercion = call.environment().coercion();
        DataType key = coercion.forUnion(map.key(), call.type(1))
                .or(() -> map.key().match(call.type(1), coercion))
                .orElseThrow(() -> call.wrongType(1, map.key().toString()));
        return MapBuilder.lookUp(call.convertedTo(List.of(DataType.map(key, map.value()), key)), map.value());
    }

    private static RexNode concat(FunctionCall call, int first, MapBuilder builder) {
        List<RexNode> maps = call.arguments().subList(first, call.count());
        DataType type = call.unionType(maps);
        RexNode present = Rex.sql(
                DataType.array(type),
                "CASE WHEN %s THEN %s ELSE $0 END"
                        .formatted(
                                ListSql.hasNull("$0"),
                                call.badValueSql(RuntimeErrors.invalidArgument("function map_concat met a NULL map"))),
                ArrayFunctions.listOf(type, call.with(maps).allAs(type).arguments()));
        return builder.ofEntries(MapBuilder.entriesOfAll(present));
    }

    private static RexNode fromArrays(FunctionCall call, int first, MapBuilder builder) {
        DataType type = MapBuilder.type(
                call, call.type(first).element(), call.type(first + 1).element());
        return Rex.sql(type, builder.ofLists("$0", "$1"), call.argument(first), call.argument(first + 1));
    }

    private static RexNode transformKeys(FunctionCall call, int first, MapBuilder builder) {
        DataType map = call.type(first);
        RexNode lambda = call.lambda(first + 1, map.key(), map.value());
        return Rex.sql(
                MapBuilder.type(call, Rex.typeOf(lambda), map.value()),
                builder.ofLists(EACH_ENTRY, "map_values($0)"),
                call.argument(first),
                lambda);
    }

    private static RexNode transformValues(FunctionCall call) {
        DataType map = call.type(0);
        RexNode lambda = call.lambda(1, map.key(), map.value());
        return Rex.sql(
                DataType.map(map.key(), Rex.typeOf(lambda)),
                "map(map_keys($0), " + EACH_ENTRY + ")",
                call.argument(0),
                lambda);
    }

    private static RexNode filter(FunctionCall call) {
        DataType map = call.type(0);
        return Rex.sql(
                map,
                "map_from_entries(list_filter(map_entries($0), lambda e: invoke($1, e['key'], e['value'])))",
                call.argument(0),
                ArrayLambdaFunctions.lambdaReturning(call, 1, BOOLEAN, map.key(), map.value()));
    }

    private static RexNode zipWith(FunctionCall call) {
        DataType left = call.type(0);
        DataType right = call.type(1);
        DataType key =
                call.environment().coercion().forUnion(left.key(), right.key()).orElseThrow(call::noOverload);
        RexNode lambda = call.lambda(2, key, left.value(), right.value());
        String zipped = """
                invoke(lambda ks: map(ks, list_transform(ks, lambda k: \
                invoke($2, k, map_extract_value($0, k), map_extract_value($1, k)))), \
                map_keys($0) || list_filter(map_keys($1), lambda k: NOT map_contains($0, k)))""";
        return Rex.sql(
                DataType.map(key, Rex.typeOf(lambda)),
                zipped,
                call.cast(call.argument(0), DataType.map(key, left.value())),
                call.cast(call.argument(1), DataType.map(key, right.value())),
                lambda);
    }
}

package dev.mincompute.sql.functions;

import static dev.mincompute.sql.types.DataType.JSON;
import static dev.mincompute.sql.types.DataType.STRING;

import dev.mincompute.sql.error.ParseException;
import dev.mincompute.sql.json.JsonDecoder;
import dev.mincompute.sql.json.JsonEncoder;
import dev.mincompute.sql.json.JsonPath;
import dev.mincompute.sql.json.JsonReader;
import dev.mincompute.sql.json.JsonValue;
import dev.mincompute.sql.json.JsonWriter;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.TypePattern;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that read or write JSON as a STRING. */
final class JsonTextFunctions {
    private static final TypePattern ANY_NESTED =
            TypePattern.where("ARRAY, MAP or STRUCT", DataType::isNested, DataType.array(DataType.VOID));
    private static final Pattern NESTED_TYPE = Pattern.compile("(?i)\\s*(?:array|map|struct)\\s*<");
    private static final Pattern FIELD_WITHOUT_COLON =
            Pattern.compile("((?:^|,)\\s*+(?:`[^`]*+`|[\\p{L}\\w]++))\\s++(?=[a-zA-Z])");

    private JsonTextFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("get_json_object").takes(STRING, STRING).bind(JsonTextFunctions::getFromText);
        library.scalar("get_json_object").takes(JSON, STRING).bind(JsonTextFunctions::getFromJson);
        library.table("json_tuple").takes(STRING, STRING).thenAny(STRING).bind(JsonTextFunctions::tuple);
        library.scalar("from_json").takes(STRING, STRING).bind(JsonTextFunctions::fromJson);
        library.scalar("to_json").takes(ANY_NESTED).bind(JsonTextFunctions::toJson);
    }

    private static RexNode getFromText(FunctionCall call) {
        boolean modern = call.settings().flag("odps.sql.udf.getjsonobj.new");
        Function<String, Optional<JsonPath>> paths = TextCalls.memoized(path -> JsonPath.overText(path, modern));
        JsonReader reader = modern ? JsonReader.VERBATIM : JsonReader.LEGACY;
        JavaBody body = arguments -> find(reader.read(arguments.string(0)), paths.apply(arguments.string(1)))
                .map(found -> !modern && found instanceof JsonValue.Text text
                        ? JsonWriter.escaped(text.value())
                        : found.unquoted())
                .orElse(null);
        return TextCalls.literal(call, 1, String.class)
                .filter(path -> modern)
                .flatMap(paths)
                .flatMap(JsonShortcuts::spelling)
                .map(path -> JsonShortcuts.value(call, path, body))
                .orElseGet(() -> call.java(STRING, body));
    }

    private static RexNode getFromJson(FunctionCall call) {
        Function<String, Optional<JsonPath>> paths = TextCalls.memoized(JsonPath::overJson);
        return call.java(
                STRING,
                arguments -> find(JsonFunctions.json(arguments, 0), paths.apply(arguments.string(1)))
                        .map(JsonValue::unquoted)
                        .orElse(null));
    }

    private static RexNode tuple(FunctionCall call) {
        Function<String, Optional<JsonPath>> paths =
                TextCalls.memoized(key -> JsonPath.overText((key.startsWith("[") ? "$" : "$.") + key, true));
        Function<FunctionCall, RexNode> inJava = shared -> TupleFunctions.oneRow(shared, 1, arguments -> {
            JsonValue root = JsonReader.VERBATIM.read(arguments.string(0));
            return key -> find(root, paths.apply(key)).map(JsonValue::unquoted).orElse(null);
        });
        List<String> spellings = IntStream.range(1, call.count())
                .mapToObj(i ->
                        TextCalls.literal(call, i, String.class).flatMap(paths).flatMap(JsonShortcuts::spelling))
                .flatMap(Optional::stream)
                .toList();
        return spellings.size() == call.count() - 1 ? JsonShortcuts.row(call, spellings, inJava) : inJava.apply(call);
    }

    private static Optional<JsonValue> find(@Nullable JsonValue root, Optional<JsonPath> path) {
        return root == null
                ? Optional.empty()
                : path.map(valid -> valid.extract(root)).filter(found -> !found.isNull());
    }

    private static RexNode fromJson(FunctionCall call) {
        if (!(call.constant(1) instanceof String schema)) {
            throw call.error("the schema of function from_json must not be NULL");
        }
        DataType type;
        try {
            type = call.site()
                    .resolveType(
                            NESTED_TYPE.matcher(schema).lookingAt()
                                    ? schema
                                    : "struct<"
                                            + FIELD_WITHOUT_COLON
                                                    .matcher(schema)
                                                    .replaceAll("$1:") + ">");
        } catch (ParseException e) {
            throw call.error("'" + schema + "' is not a valid schema for function from_json");
        }
        JsonDecoder decoder = new JsonDecoder(call.environment().valueCast().lenient());
        return call.java(type, arguments -> {
            JsonValue root = JsonReader.VERBATIM.read(arguments.string(0));
            return root == null ? null : decoder.decode(root, type);
        });
    }

    private static RexNode toJson(FunctionCall call) {
        boolean keepsNullFields = call.settings().bigQueryCompatible();
        if (JsonSpelling.existsFor(call.type(0))) {
            return JsonSpelling.of(call, keepsNullFields);
        }
        JsonEncoder encoder = new JsonEncoder(call.settings().zone(), keepsNullFields);
        DataType type = call.type(0);
        return call.java(STRING, arguments -> JsonWriter.compact(encoder.encode(arguments.get(0), type)));
    }
}

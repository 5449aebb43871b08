package dev.mincompute.sql.functions;

import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.STRING;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.json.JsonPath;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Has DuckDB find values in JSON text, and leaves to Java the rows on which it may differ from the service. */
final class JsonShortcuts {
    /** DuckDB's reader takes trailing commas, NaN and infinity. */
    private static final String MAY_BE_INVALID =
            "regexp_matches($0, ',\\s*[\\]}]|[:,\\[]\\s*-?([nN][aA][nN]|[iI][nN][fF])')";

    private JsonShortcuts() {}

    /** The path in DuckDB's language, if it has only plain keys and single indexes. */
    static Optional<String> spelling(JsonPath path) {
        StringBuilder spelling = new StringBuilder("$");
        for (JsonPath.Step step : path.steps()) {
            if (step instanceof JsonPath.Key key && key.name().matches("[^\"\\\\*\\x00]+")) {
                spelling.append(".\"").append(key.name()).append('"');
            } else if (step instanceof JsonPath.Indexes indexes) {
                spelling.append('[').append(indexes.spans().get(0).first()).append(']');
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(spelling.toString());
    }

    /** The value at one path of the call's first argument. */
    static RexNode value(FunctionCall call, String path, JavaBody inJava) {
        return extracting(
                call,
                Rex.string(path),
                "$1 IS NOT NULL AND (" + isRespelled("$1", "$2") + " OR " + MAY_BE_INVALID + ")",
                shared -> shared.java(STRING, inJava),
                "$2");
    }

    /** One row of the values at these paths, as {@link TupleFunctions} gives it. */
    static RexNode row(FunctionCall call, List<String> paths, Function<FunctionCall, RexNode> inJava) {
        String anyRespelled =
                "list_bool_or(list_transform($1, lambda found, i: " + isRespelled("found", "$2[i]") + "))";
        String fields = IntStream.range(0, paths.size())
                .mapToObj(i -> "'f" + i + "': $2[" + (i + 1) + "]")
                .collect(Collectors.joining(", ", "[{", "}]"));
        return extracting(
                call,
                Rex.literal(paths, DataType.array(STRING)),
                "$1 IS NOT NULL AND (" + MAY_BE_INVALID + " OR " + anyRespelled + ")",
                inJava,
                fields);
    }

    /**
     * @param differs over the text, what DuckDB found in it, and the paths
     * @param usual over what DuckDB found, as {@code $2}
     */
    private static RexNode extracting(
            FunctionCall call, RexNode paths, String differs, Function<FunctionCall, RexNode> inJava, String usual) {
        return TextCalls.evaluatingOnce(call, shared -> {
            RexNode text = shared.argument(0);
            RexNode found = Rex.sql(
                    Rex.typeOf(paths), "CASE WHEN json_valid($0) THEN json_extract_string($0, $1) END", text, paths);
            RexNode exact = inJava.apply(shared);
            return TextCalls.evaluatingOnce(
                    shared.with(List.of(text, found, paths)),
                    parts -> Rex.sql(
                            Rex.typeOf(exact),
                            "CASE WHEN $0 THEN $1 ELSE " + usual + " END",
                            Rex.sql(BOOLEAN, differs, parts.arguments()),
                            exact,
                            parts.argument(1)));
        });
    }

    /** DuckDB respells fractions and -0, also within arrays and objects. Only a second reading tells them from a string. */
    private static String isRespelled(String found, String path) {
        return """
                CASE WHEN regexp_matches(%1$s, '^([\\[{]|0$|-?[0-9]+[.eE])') \
                THEN CASE WHEN %1$s = '0' THEN contains($0, '-0') ELSE json_type($0, %2$s) <> 'VARCHAR' END ELSE false END""".formatted(found, path);
    }
}

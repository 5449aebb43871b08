package dev.mincompute.sql.functions;

import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.STRING;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.json.JsonPath;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Has DuckDB find values in JSON text, and leaves to Java the rows on which it may differ from the service. */
final class JsonShortcuts {
    /** DuckDB's reader takes trailing commas, NaN and infinity. */
    private static final String INVALID = ",\\s*[\\]}]|(^|[:,\\[])\\s*-?([nN][aA][nN]|[iI][nN][fF])";

    /** DuckDB prints a fraction as it was written if it has at most 15 digits, no exponent and no needless zero. */
    private static final String ODD_NUMBER =
            "(^|[:,\\[])\\s*(-0([^.]|$)|-?([0-9.]+[eE]|[0-9]{10,}\\.|[0-9]+\\.([0-9]{7}|[0-9]+0([^0-9]|$))))";

    /** Whether a test, which is over a value that DuckDB found and its path, holds for any such value. */
    private interface AnyFound {
        String passes(BinaryOperator<String> test);
    }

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
                call, Rex.string(path), test -> test.apply("$1", "$2"), shared -> shared.java(STRING, inJava), "$2");
    }

    /** One row of the values at these paths, as {@link TupleFunctions} gives it. */
    static RexNode row(FunctionCall call, List<String> paths, Function<FunctionCall, RexNode> inJava) {
        String fields = IntStream.range(0, paths.size())
                .mapToObj(i -> "'f" + i + "': $2[" + (i + 1) + "]")
                .collect(Collectors.joining(", ", "[{", "}]"));
        return extracting(
                call,
                Rex.literal(paths, DataType.array(STRING)),
                test -> "list_contains(list_transform($1, lambda found, i: " + test.apply("found", "$2[i]")
                        + "), true)",
                inJava,
                fields);
    }

    /**
     * @param any over the text, what DuckDB found in it, and the paths
     * @param usual over what DuckDB found, as {@code $2}
     */
    private static RexNode extracting(
            FunctionCall call, RexNode paths, AnyFound any, Function<FunctionCall, RexNode> inJava, String usual) {
        String invalid = "regexp_matches($0, '" + INVALID + "')";
        String differs = any.passes(JsonShortcuts::mayBeRespelled) + " OR " + invalid;
        // This leaves most fractions, arrays and objects to DuckDB too, and still searches most texts only once.
        String seldomDiffers = "CASE WHEN %s THEN CASE WHEN regexp_matches($0, '%s|%s') THEN %s ELSE %s END ELSE %s END"
                .formatted(
                        any.passes((found, path) -> looksRespelled(found)),
                        INVALID,
                        ODD_NUMBER,
                        differs,
                        any.passes((found, path) -> repeatsKey(found)),
                        invalid);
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
                            Computations.forManyRows(
                                    Rex.sql(BOOLEAN, "$1 IS NOT NULL AND (" + differs + ")", parts.arguments()),
                                    "$1 IS NOT NULL AND " + seldomDiffers),
                            exact,
                            parts.argument(1)));
        });
    }

    /** DuckDB respells fractions and -0, also within arrays and objects. Only a second reading tells them from a string. */
    private static String mayBeRespelled(String found, String path) {
        return """
                CASE WHEN regexp_matches(%1$s, '^([\\[{]|0$|-?[0-9]+[.eE])') \
                THEN CASE WHEN %1$s = '0' THEN contains($0, '-0') ELSE json_type($0, %2$s) <> 'VARCHAR' END ELSE false END""".formatted(found, path);
    }

    /** A quick test that whatever {@link #mayBeRespelled} passes. */
    private static String looksRespelled(String found) {
        return """
                (prefix(%1$s, '{') OR prefix(%1$s, '[') \
                OR (%1$s < ':' AND (%1$s = '0' OR contains(%1$s, '.') OR contains(%1$s, 'e') OR contains(%1$s, 'E'))))""".formatted(found);
    }

    /** The service keeps only the first of repeated keys. The outer array is there since {@code **} skips the root. */
    private static String repeatsKey(String found) {
        return """
                CASE WHEN contains(%1$s, ',"') AND contains(%1$s, '{') THEN CASE WHEN json_valid(%1$s) \
                THEN list_contains(list_transform(json_keys('[' || %1$s || ']', '$.**'), lambda ks: %2$s), true) END END""".formatted(found, ListSql.hasRepeats("ks"));
    }
}

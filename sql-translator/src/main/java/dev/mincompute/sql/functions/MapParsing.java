package dev.mincompute.sql.functions;

import static dev.mincompute.sql.types.DataType.STRING;

import com.google.common.collect.Iterables;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.text.Regex;
import dev.mincompute.sql.types.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import org.apache.calcite.rex.RexNode;

/** STR_TO_MAP. Both separators are regular expressions. */
final class MapParsing {
    private static final DataType ENTRIES =
            DataType.array(DataType.map(STRING, STRING).entry());

    private MapParsing() {}

    static void declare(FunctionLibrary library) {
        library.scalar("str_to_map")
                .takes(STRING)
                .optionally(STRING, STRING, STRING)
                .bind(MapParsing::parse);
    }

    private static RexNode parse(FunctionCall call) {
        boolean hasPolicy = call.count() == 4
                || (call.count() > 1
                        && TextCalls.literal(call, 0, String.class)
                                .filter(MapBuilder::isPolicy)
                                .isPresent());
        List<RexNode> arguments = call.arguments().subList(hasPolicy ? 1 : 0, call.count());
        RexNode pairs = call.invoke(
                "split",
                arguments.get(0),
                Iterables.get(arguments, 1, Rex.string(",")),
                Rex.literal(true, DataType.BOOLEAN));
        RexNode entries = entries(call.with(List.of(pairs, Iterables.get(arguments, 2, Rex.string("=")))));
        return (hasPolicy ? MapBuilder.byFirstArgument(call) : MapBuilder.bySetting(call)).ofKeyedEntries(entries);
    }

    /** Cuts each pair at its first separator. Without one, it is a key whose value is NULL. */
    private static RexNode entries(FunctionCall call) {
        RegexCall separator = new RegexCall(call, false);
        Optional<String> plain = separator.known().flatMap(Regex::plainText);
        if (plain.isPresent()) {
            return Rex.sql(ENTRIES, """
                    list_transform($0, lambda pair: CASE WHEN contains(pair, $1) \
                    THEN {'f0': left(pair, instr(pair, $1) - 1), 'f1': substr(pair, instr(pair, $1) + length($1))} \
                    ELSE {'f0': pair, 'f1': NULL} END)""", call.argument(0), Rex.string(plain.get()));
        }
        return call.java(
                ENTRIES,
                separator.allowingEmptyPattern((regex, arguments) -> arguments.list(0).stream()
                        .map(pair -> cut(String.valueOf(pair), regex))
                        .toList()));
    }

    private static List<?> cut(String pair, Regex separator) {
        MatchResult found = separator.find(pair, 0, 1);
        return found == null
                ? Arrays.asList(pair, null)
                : List.of(pair.substring(0, found.start()), pair.substring(found.end()));
    }
}

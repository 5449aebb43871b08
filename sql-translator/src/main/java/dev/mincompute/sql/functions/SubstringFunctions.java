package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.TextCalls.counted;
import static dev.mincompute.sql.functions.TextCalls.integerOr;
import static dev.mincompute.sql.functions.TextCalls.invalid;
import static dev.mincompute.sql.functions.TextCalls.literal;
import static dev.mincompute.sql.functions.TextCalls.literalOr;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BINARY;
import static dev.mincompute.sql.types.DataType.STRING;
import static java.util.stream.Collectors.joining;

import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.text.Characters;
import dev.mincompute.sql.types.Utf8Text;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that find or cut out a part of a text, by position or by a literal separator. */
final class SubstringFunctions {
    /** Past the end of any text, and within what DuckDB takes for a position. */
    private static final long FAR = Integer.MAX_VALUE;

    private SubstringFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("substr", "substring")
                .takes(STRING, BIGINT)
                .optionally(BIGINT)
                .bind(SubstringFunctions::substring);
        library.scalar("substring").takes(BINARY, BIGINT).optionally(BIGINT).bind(SubstringFunctions::substringOfBytes);
        library.scalar("substring_index").takes(STRING, STRING, BIGINT).bind(SubstringFunctions::substringIndex);
        library.scalar("split_part")
                .takes(STRING, STRING, BIGINT)
                .optionally(BIGINT)
                .bind(SubstringFunctions::splitPart);
        library.scalar("instr")
                .takes(STRING, STRING)
                .optionally(BIGINT, BIGINT)
                .bind(call -> counted(call, instr(call)));
        library.scalar("locate").takes(STRING, STRING).bind(call -> counted(call, "instr($1, $0)"));
        library.scalar("locate")
                .takes(STRING, STRING, BIGINT)
                .bind(call -> counted(call, call.javaWith(BIGINT, SubstringFunctions::locateFrom)));
        library.scalar("find_in_set").takes(STRING, STRING).optionally(STRING).bind(SubstringFunctions::findInSet);
        library.scalar("char_matchcount")
                .takes(STRING, STRING)
                .sql(BIGINT, "length($0) - length(translate($0, $1, ''))");
        library.scalar("keyvalue")
                .takes(STRING, STRING)
                .bind(call -> keyValue(
                        call.with(List.of(call.argument(0), Rex.string(";"), Rex.string(":"), call.argument(1)))));
        library.scalar("keyvalue").takes(STRING, STRING, STRING, STRING).bind(SubstringFunctions::keyValue);
        library.table("keyvalue_tuple")
                .takes(STRING, STRING, STRING, STRING)
                .thenAny(STRING)
                .bind(call -> TupleFunctions.oneRow(
                        call,
                        3,
                        (arguments, key) -> Characters.valueOf(
                                arguments.string(0), arguments.string(1), arguments.string(2), key)));
    }

    private static RexNode substring(FunctionCall call) {
        boolean hasLength = call.count() == 3;
        if (literal(call, 1, Long.class)
                        .filter(start -> start > 0 && start <= FAR)
                        .isPresent()
                && literalOr(call, 2, Long.class, FAR)
                        .filter(length -> length >= 0 && length <= FAR)
                        .isPresent()) {
            return call.sql(STRING, hasLength ? "substring($0, $1, $2)" : "substring($0, $1)");
        }
        boolean bigQuery = call.settings().bigQueryCompatible();
        String start = "CASE WHEN $1 > " + FAR + " THEN " + FAR
                + " WHEN $1 > 0 THEN $1 WHEN $1 = 0 THEN " + (startsAtZero(call) ? 1 : FAR)
                + " WHEN $1 < -length($0) THEN " + (bigQuery ? 1 : FAR) + " ELSE $1 END";
        String negative = bigQuery
                ? DuckLiterals.raise(RuntimeErrors.invalidArgument(call.name(), "the length must not be negative"))
                : "0";
        String length = ", CASE WHEN $2 < 0 THEN " + negative + " WHEN $2 > " + FAR + " THEN " + FAR + " ELSE $2 END";
        return call.sql(STRING, "substring($0, " + start + (hasLength ? length : "") + ")");
    }

    private static boolean startsAtZero(FunctionCall call) {
        return call.settings().hiveCompatible() || call.settings().bigQueryCompatible();
    }

    private static RexNode substringOfBytes(FunctionCall call) {
        boolean startsAtZero = startsAtZero(call);
        return call.java(STRING, arguments -> {
            byte[] bytes = arguments.bytes(0);
            long start = arguments.integer(1) == 0 && startsAtZero ? 1 : arguments.integer(1);
            long skipped = start > 0 ? start - 1 : bytes.length + start;
            long length = Math.min(integerOr(arguments, 2, FAR), bytes.length - skipped);
            return skipped < 0 || length <= 0 ? "" : Utf8Text.decode(bytes, (int) skipped, (int) length);
        });
    }

    /** From the end, a longer separator could overlap itself in other places than from the start. */
    private static RexNode substringIndex(FunctionCall call) {
        long count = literal(call, 2, Long.class).orElse(0L);
        int length = literal(call, 1, String.class).map(Characters::length).orElse(0);
        if (count == 0 || count > FAR || count < -FAR || length == 0 || (count < 0 && length > 1)) {
            return call.java(STRING, SubstringFunctions::textToSeparator);
        }
        return call.sql(
                STRING,
                Math.abs(count) == 1
                        ? "string_split($0, $1)[$2]"
                        : "list_aggregate(string_split($0, $1)[" + (count > 0 ? ":$2" : "$2:")
                                + "], 'string_agg', $1)");
    }

    private static RexNode keyValue(FunctionCall call) {
        Optional<String> start = literal(call, 3, String.class)
                .flatMap(key -> literal(call, 2, String.class)
                        .filter(separator ->
                                !separator.isEmpty() && (key + separator).indexOf(separator) == key.length())
                        .map(key::concat));
        if (start.isPresent() && !literal(call, 1, String.class).orElse("").isEmpty()) {
            return call.with(List.of(call.argument(0), call.argument(1), Rex.string(start.get())))
                    .sql(
                            STRING,
                            "substr(list_filter(string_split($0, $1), lambda pair: prefix(pair, $2))[1], length($2) + 1)");
        }
        return call.java(
                STRING,
                arguments -> Characters.valueOf(
                        arguments.string(0), arguments.string(1), arguments.string(2), arguments.string(3)));
    }

    private static String textToSeparator(Arguments arguments) {
        String text = arguments.string(0);
        String separator = arguments.string(1);
        long count = arguments.integer(2);
        if (count == 0 || separator.isEmpty()) {
            return "";
        }
        int step = Long.signum(count);
        int index = count > 0 ? -separator.length() : text.length();
        for (long found = 0; found != count; found += step) {
            int from = index + step * separator.length();
            index = count > 0 ? text.indexOf(separator, from) : text.lastIndexOf(separator, from);
            if (index < 0) {
                return text;
            }
        }
        return count > 0 ? text.substring(0, index) : text.substring(index + separator.length());
    }

    private static RexNode splitPart(FunctionCall call) {
        if (call.count() == 3
                && literal(call, 1, String.class)
                        .filter(separator -> !separator.isEmpty())
                        .isPresent()
                && literal(call, 2, Long.class)
                        .filter(part -> part > 0 && part <= FAR)
                        .isPresent()) {
            return call.sql(STRING, DuckTypes.unlessNull("$0", "coalesce(string_split($0, $1)[$2], '')"));
        }
        return call.java(STRING, arguments -> {
            String separator = arguments.string(1);
            long first = arguments.integer(2);
            long last = integerOr(arguments, 3, first);
            if (first <= 0 || last < first) {
                return invalid(call, "the start must be positive, and the end not less than the start");
            }
            if (separator.isEmpty()) {
                return arguments.string(0);
            }
            List<String> parts = Characters.split(arguments.string(0), separator);
            return parts.stream().limit(last).skip(first - 1).collect(joining(separator));
        });
    }

    private static RexNode instr(FunctionCall call) {
        if (literalOr(call, 2, Long.class, 1L).equals(Optional.of(1L))
                && literalOr(call, 3, Long.class, 1L).equals(Optional.of(1L))) {
            return call.sql(BIGINT, "instr($0, $1)");
        }
        return call.java(BIGINT, arguments -> {
            long nth = integerOr(arguments, 3, 1);
            return nth <= 0
                    ? invalid(call, "the occurrence must be positive")
                    : (Object) Characters.find(arguments.string(0), arguments.string(1), arguments.integer(2), nth);
        });
    }

    private static @Nullable Long locateFrom(Arguments arguments) {
        if (arguments.nullable(2) == null) {
            return 0L;
        }
        if (arguments.nullable(0) instanceof String needle && arguments.nullable(1) instanceof String text) {
            return Characters.find(text, needle, Math.max(arguments.integer(2), 0), 1);
        }
        return null;
    }

    /** Only Hive finds the empty text that ends a list. */
    private static RexNode findInSet(FunctionCall call) {
        boolean hive = call.settings().hiveCompatible();
        if (call.count() == 2) {
            String items =
                    hive ? "string_split($1, ',')" : "string_split($1, ',')[:CASE WHEN $0 = '' THEN -2 ELSE -1 END]";
            return counted(
                    call,
                    DuckTypes.unlessNull("$0 || $1", "CAST(coalesce(list_position(" + items + ", $0), 0) AS BIGINT)"));
        }
        return counted(call, call.java(BIGINT, arguments -> {
            List<String> items = Characters.split(arguments.string(1), arguments.string(2));
            long position = items.indexOf(arguments.string(0)) + 1L;
            return !hive && position == items.size() && arguments.string(0).isEmpty() ? 0L : position;
        }));
    }
}

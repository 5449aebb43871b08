package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.TextCalls.integerOr;
import static dev.mincompute.sql.functions.TextCalls.invalid;
import static dev.mincompute.sql.functions.TextCalls.literal;
import static dev.mincompute.sql.functions.TextCalls.literalOr;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BOOLEAN;
import static dev.mincompute.sql.types.DataType.STRING;

import com.google.common.base.Strings;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.text.Characters;
import dev.mincompute.sql.text.Regex;
import dev.mincompute.sql.text.Replacement;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that take a regular expression. */
final class RegexFunctions {
    private static final DataType STRINGS = DataType.array(STRING);
    private static final int MAX_RE2_GROUP = 9;

    /** A longer replacement is left to Java, which stops when the result passes the limit. */
    private static final int MAX_RE2_REPLACEMENT = 100;

    private RegexFunctions() {}

    static void declare(FunctionLibrary library) {
        library.scalar("rlike", "regexp_contains").takes(STRING, STRING).bind(RegexFunctions::test);
        library.scalar("regexp_extract")
                .takes(STRING, STRING)
                .optionally(BIGINT)
                .bind(RegexFunctions::extract);
        library.scalar("regexp_extract_all")
                .takes(STRING, STRING)
                .optionally(BIGINT)
                .bind(RegexFunctions::extractAll);
        library.scalar("regexp_replace")
                .takes(STRING, STRING, STRING)
                .optionally(BIGINT)
                .bind(RegexFunctions::replace);
        library.scalar("regexp_count")
                .takes(STRING, STRING)
                .optionally(BIGINT)
                .bind(call -> searchFrom(
                        call,
                        BIGINT,
                        (regex, arguments) -> isPastEnd(arguments)
                                ? 0L
                                : regex.forEach(arguments.string(0), startOf(arguments), match -> {})));
        library.scalar("regexp_substr")
                .takes(STRING, STRING)
                .optionally(BIGINT, BIGINT)
                .bind(RegexFunctions::substring);
        library.scalar("regexp_instr")
                .takes(STRING, STRING)
                .optionally(BIGINT, BIGINT, BIGINT)
                .bind(call -> searchFrom(call, BIGINT, (regex, arguments) -> position(call, regex, arguments)));
        library.scalar("split").takes(STRING, STRING).optionally(BOOLEAN).bind(RegexFunctions::split);
    }

    private static RexNode test(FunctionCall call) {
        RegexCall pattern = new RegexCall(call, false);
        RegexCall.Body body = (regex, arguments) -> regex.find(arguments.string(0), 0, 1) != null;
        return pattern.bind(
                BOOLEAN,
                pattern.known().flatMap(Regex::re2ForTest),
                "regexp_matches($0, $1)",
                call.name().equals("rlike") ? pattern.refusingEmptyPattern(body) : pattern.allowingEmptyPattern(body));
    }

    private static RexNode extract(FunctionCall call) {
        return extractGroup(
                call,
                STRING,
                Regex::re2ForFirstMatch,
                DuckTypes.unlessNull("$0", "coalesce(regexp_extract($0, $1, $2), '')"),
                (regex, text, group) -> {
                    MatchResult match = regex.find(text, 0, 1);
                    return match == null ? "" : Strings.nullToEmpty(match.group(group));
                });
    }

    private static RexNode extractAll(FunctionCall call) {
        return extractGroup(
                call,
                STRINGS,
                Regex::re2ForAllMatches,
                "list_transform(regexp_extract_all($0, $1, $2), lambda part: coalesce(part, ''))",
                (regex, text, group) -> {
                    List<String> parts = new ArrayList<>();
                    regex.forEach(text, 0, match -> parts.add(Strings.nullToEmpty(match.group(group))));
                    return parts;
                });
    }

    private static RexNode substring(FunctionCall call) {
        RegexCall.Body body = (regex, arguments) ->
                nthMatch(regex, arguments).map(MatchResult::group).orElse(null);
        if (call.count() > 2) {
            return searchFrom(call, STRING, body);
        }
        RegexCall pattern = new RegexCall(call, false);
        return pattern.bind(
                STRING,
                pattern.known().flatMap(Regex::re2ForFirstMatch),
                "CASE WHEN regexp_matches($0, $1) THEN regexp_extract($0, $1) END",
                pattern.refusingEmptyPattern(body));
    }

    private interface Extraction {
        Object apply(Regex regex, String text, int group);
    }

    private static RexNode extractGroup(
            FunctionCall call,
            DataType result,
            Function<Regex, Optional<String>> re2,
            String template,
            Extraction extraction) {
        RegexCall pattern = new RegexCall(call, call.settings().hiveCompatible());
        boolean wholeIfNoGroup = call.settings().bigQueryCompatible();
        JavaBody body = pattern.refusingEmptyPattern((regex, arguments) -> {
            long group = integerOr(arguments, 2, wholeIfNoGroup && regex.groupCount() == 0 ? 0 : 1);
            return group < 0 || group > regex.groupCount()
                    ? invalid(call, "the pattern has no group " + group)
                    : extraction.apply(regex, arguments.string(0), (int) group);
        });
        long group = literalOr(call, 2, Long.class, 1L).orElse(-1L);
        Optional<Regex> usable =
                pattern.known().filter(regex -> group >= 0 && group <= Math.min(regex.groupCount(), MAX_RE2_GROUP));
        return pattern.bind(result, usable.flatMap(re2), template, body, Rex.literal(group, DataType.INT));
    }

    private static RexNode replace(FunctionCall call) {
        boolean javaRules = call.settings().hiveCompatible();
        RegexCall pattern = new RegexCall(call, javaRules);
        JavaBody body = pattern.refusingEmptyPattern((regex, arguments) -> {
            String text = arguments.string(0);
            long nth = integerOr(arguments, 3, 0);
            if (nth < 0) {
                return invalid(call, "the occurrence must not be negative");
            }
            if (arguments.nullable(2) instanceof String replacement) {
                return regex.replace(text, new Replacement(replacement, regex.groupCount(), javaRules), nth);
            }
            return regex.find(text, 0, Math.max(nth, 1)) == null ? text : null;
        });
        Optional<String> replacement =
                literal(call, 2, String.class).filter(text -> text.length() <= MAX_RE2_REPLACEMENT);
        if (replacement.isEmpty()) {
            // A NULL replacement matters only where something matches.
            return call.javaWith(
                    STRING,
                    arguments ->
                            IntStream.range(0, arguments.count()).anyMatch(i -> i != 2 && arguments.nullable(i) == null)
                                    ? null
                                    : body.apply(arguments));
        }
        long nth = literalOr(call, 3, Long.class, 0L).orElse(-1L);
        int groups = pattern.known().map(Regex::groupCount).orElse(0);
        return pattern.bind(
                STRING,
                pattern.known()
                        .filter(regex -> nth == 0 || nth == 1)
                        .flatMap(nth == 0 ? Regex::re2ForAllMatches : Regex::re2ForFirstMatch),
                nth == 0 ? "regexp_replace($0, $1, $2, 'g')" : "regexp_replace($0, $1, $2)",
                body,
                Rex.string(new Replacement(replacement.get(), groups, javaRules).forRe2()));
    }

    /** For the functions whose third and fourth arguments are a start and an occurrence. */
    private static RexNode searchFrom(FunctionCall call, DataType result, RegexCall.Body body) {
        return call.java(
                result,
                new RegexCall(call, false)
                        .refusingEmptyPattern(
                                (regex, arguments) -> integerOr(arguments, 2, 1) <= 0 || integerOr(arguments, 3, 1) <= 0
                                        ? invalid(call, "the start and the occurrence must be positive")
                                        : body.apply(regex, arguments)));
    }

    private static boolean isPastEnd(Arguments arguments) {
        return integerOr(arguments, 2, 1) - 1 > Characters.length(arguments.string(0));
    }

    private static int startOf(Arguments arguments) {
        return Characters.offset(arguments.string(0), integerOr(arguments, 2, 1) - 1);
    }

    private static Optional<MatchResult> nthMatch(Regex regex, Arguments arguments) {
        return isPastEnd(arguments)
                ? Optional.empty()
                : Optional.ofNullable(regex.find(arguments.string(0), startOf(arguments), integerOr(arguments, 3, 1)));
    }

    private static @Nullable Object position(FunctionCall call, Regex regex, Arguments arguments) {
        long option = integerOr(arguments, 4, 0);
        if (option != 0 && option != 1) {
            return invalid(call, "the return option must be 0 or 1");
        }
        return nthMatch(regex, arguments)
                .map(match -> Characters.position(arguments.string(0), option == 0 ? match.start() : match.end()))
                .orElse(0L);
    }

    private static RexNode split(FunctionCall call) {
        RegexCall pattern = new RegexCall(call, false);
        boolean trimsByDefault = !call.settings().hiveCompatible();
        JavaBody body = pattern.allowingEmptyPattern((regex, arguments) -> {
            List<String> parts = regex.split(arguments.string(0));
            boolean trims = arguments.count() == 3 ? arguments.bool(2) : trimsByDefault;
            while (trims && !parts.isEmpty() && parts.get(parts.size() - 1).isEmpty()) {
                parts.remove(parts.size() - 1);
            }
            return parts;
        });
        Optional<Boolean> trims = literalOr(call, 2, Boolean.class, trimsByDefault);
        if (trims.isEmpty()) {
            return call.java(STRINGS, body);
        }
        Optional<String> separator = pattern.known().flatMap(Regex::plainText);
        if (trims.get()
                && separator.filter(text -> Characters.length(text) == 1).isPresent()) {
            String template = "CASE WHEN $0 <> '' AND NOT suffix($0, $1) THEN string_split($0, $1)"
                    + " WHEN rtrim($0, $1) = '' THEN CAST([] AS VARCHAR[]) ELSE string_split(rtrim($0, $1), $1) END";
            return pattern.bind(STRINGS, separator, template, body);
        }
        // DuckDB searches anew after each separator, and would take that place for the start of the text.
        Optional<String> re2 = pattern.known()
                .flatMap(Regex::re2ForAllMatches)
                .filter(text -> !text.replace("[^", "").contains("^"));
        String parts = separator.isPresent() ? "string_split($0, $1)" : "string_split_regex($0, $1)";
        String trimmed =
                "invoke(lambda parts: CASE WHEN parts[-1] <> '' THEN parts ELSE list_slice(parts, 1, coalesce(list_max("
                        + "list_transform(parts, lambda part, place: CASE WHEN part <> '' THEN place END)), 0)) END, "
                        + parts + ")";
        return pattern.bind(STRINGS, separator.or(() -> re2), trims.get() ? trimmed : parts, body);
    }
}

package dev.mincompute.sql.functions;

import static dev.mincompute.sql.functions.TextCalls.HAS_RAW_BYTES;
import static dev.mincompute.sql.functions.TextCalls.NOT_ASCII;
import static dev.mincompute.sql.functions.TextCalls.counted;
import static dev.mincompute.sql.functions.TextCalls.literal;
import static dev.mincompute.sql.functions.TextCalls.sqlUnless;
import static dev.mincompute.sql.types.DataType.BIGINT;
import static dev.mincompute.sql.types.DataType.BINARY;
import static dev.mincompute.sql.types.DataType.STRING;

import com.google.common.base.Ascii;
import dev.mincompute.sql.algebra.Rex;
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.duckdb.DuckTypes;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.text.Characters;
import dev.mincompute.sql.text.TextLimit;
import dev.mincompute.sql.types.DataType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that measure, join, pad and respell text. */
final class StringFunctions {
    private static final String LOWER_CASE = "'abcdefghijklmnopqrstuvwxyz'";
    private static final String UPPER_CASE = Ascii.toUpperCase(LOWER_CASE);
    private static final int MAX_SPACES = 2 << 20;
    private static final String SOUNDEX_DIGITS = "01230120022455012623010202";

    private StringFunctions() {}

    static void declare(FunctionLibrary library) {
        declareMeasures(library);
        declareBuilders(library);
        declareRespellings(library);
    }

    private static void declareMeasures(FunctionLibrary library) {
        library.scalar("length")
                .takes(STRING)
                .bind(call -> counted(
                        call,
                        "invoke(lambda characters: CASE WHEN strlen($0) = characters THEN characters WHEN "
                                + TextCalls.HAS_ESCAPE + " THEN -1 ELSE characters END, length($0))"));
        library.scalar("lengthb")
                .takes(STRING)
                .bind(call -> counted(
                        call,
                        "CASE WHEN " + HAS_RAW_BYTES + " THEN " + DuckTypes.byteLength("$0") + " ELSE strlen($0) END"));
        library.scalar("length", "lengthb").takes(BINARY).bind(call -> counted(call, "octet_length($0)"));

        library.scalar("ascii")
                .takes(STRING)
                .bind(call -> counted(
                        call,
                        sqlUnless(
                                call,
                                BIGINT,
                                "CAST(ascii($0) AS BIGINT)",
                                "ascii($0) > 127",
                                arguments -> Byte.toUnsignedLong(TextCalls.bytes(arguments, 0)[0]))));
    }

    private static void declareBuilders(FunctionLibrary library) {
        library.scalar("concat")
                .thenAny(STRING)
                .bind(call ->
                        call.count() == 0 ? Rex.literal(null, STRING) : call.sql(STRING, joined(0, call.count())));
        library.scalar("concat_ws").takes(STRING, STRING).thenAny(STRING).bind(StringFunctions::joinTexts);
        library.scalar("concat_ws").takes(STRING, DataType.array(STRING)).bind(StringFunctions::joinArray);
        library.scalar("chr").takes(BIGINT).bind(StringFunctions::character);
        library.scalar("repeat").takes(STRING, BIGINT).bind(call -> repeat(call, TextLimit.MAX_BYTES));
        library.scalar("space")
                .takes(BIGINT)
                .bind(call -> repeat(call.with(List.of(Rex.string(" "), call.argument(0))), MAX_SPACES));
        library.scalar("lpad", "rpad").takes(STRING, BIGINT, STRING).bind(StringFunctions::pad);
    }

    /** In halves, since DuckDB's time to plan a chain grows with the cube of its length. */
    private static String joined(int from, int to) {
        int middle = (from + to) / 2;
        return to - from <= 8
                ? Rex.placeholders(from, to, " || ")
                : "(" + joined(from, middle) + ") || (" + joined(middle, to) + ")";
    }

    private static void declareRespellings(FunctionLibrary library) {
        library.scalar("tolower", "lower").takes(STRING).sql(STRING, changeCase("lower", UPPER_CASE, LOWER_CASE));
        library.scalar("toupper", "upper").takes(STRING).sql(STRING, changeCase("upper", LOWER_CASE, UPPER_CASE));
        library.scalar("initcap").takes(STRING).java(STRING, arguments -> capitalize(arguments.string(0)));
        library.scalar("trim", "ltrim", "rtrim")
                .takes(STRING)
                .optionally(STRING)
                .bind(call -> call.sql(STRING, call.name() + (call.count() == 1 ? "($0, ' ')" : "($0, $1)")));
        library.scalar("replace").takes(STRING, STRING, STRING).bind(StringFunctions::replace);
        library.scalar("translate").takes(STRING, STRING, STRING).sql(STRING, "translate($0, $1, $2)");
        // DuckDB would keep a letter and its combining marks together.
        library.scalar("reverse")
                .takes(STRING)
                .bind(call -> sqlUnless(
                        call,
                        STRING,
                        "reverse($0)",
                        NOT_ASCII,
                        arguments ->
                                new StringBuilder(arguments.string(0)).reverse().toString()));
        library.scalar("soundex").takes(STRING).java(STRING, arguments -> soundex(arguments.string(0)));
    }

    private static RexNode joinTexts(FunctionCall call) {
        if (call.settings().hiveCompatible()) {
            String joined = "concat_ws(" + Rex.placeholders(0, call.count(), ", ") + ")";
            return Rex.sql(STRING, joined, call.arguments());
        }
        return call.sql(
                STRING,
                call.count() == 2 ? DuckTypes.unlessNull("$0", "$1") : Rex.placeholders(1, call.count(), " || $0 || "));
    }

    private static RexNode joinArray(FunctionCall call) {
        String joined = "concat_ws($0, $1)";
        return call.settings().hiveCompatible()
                ? Rex.sql(STRING, joined, call.arguments())
                : call.sql(STRING, DuckTypes.unlessNull("$1", joined));
    }

    private static RexNode character(FunctionCall call) {
        if (call.settings().hiveCompatible()) {
            return call.sql(STRING, "CASE WHEN $0 < 0 THEN '' ELSE chr(CAST($0 % 256 AS INTEGER)) END");
        }
        return call.sqlOrFail(
                STRING,
                "CASE WHEN $0 BETWEEN 0 AND 127 THEN chr(CAST($0 AS INTEGER)) END",
                RuntimeErrors.invalidArgument(call.name(), "the code must be from 0 to 127"));
    }

    private static RexNode repeat(FunctionCall call, int maxBytes) {
        String template = "CASE WHEN CAST(strlen($0) AS HUGEINT) * $1 > " + maxBytes + " THEN "
                + DuckLiterals.raise(TextLimit.exceeded(call.name(), maxBytes))
                + " WHEN $0 = '' AND $1 >= 0 THEN '' WHEN $1 >= 0 THEN repeat($0, $1)"
                + (call.settings().hiveCompatible() ? " WHEN $1 < 0 THEN repeat($0, 0) END" : " END");
        return call.sqlOrFail(
                STRING, template, RuntimeErrors.invalidArgument(call.name(), "the count must not be negative"));
    }

    private static RexNode replace(FunctionCall call) {
        if (literal(call, 2, String.class)
                .filter(replacement -> replacement.length() <= 1)
                .isPresent()) {
            return call.sql(STRING, "replace($0, $1, $2)");
        }
        String mayInflate = "strlen($0) * (strlen($2) - strlen($1)) > " + TextLimit.MAX_BYTES;
        String occurrences = "(strlen($0) - strlen(replace($0, $1, ''))) // greatest(strlen($1), 1)";
        return call.sql(
                STRING,
                "CASE WHEN " + mayInflate + " AND " + occurrences + " * strlen($2) > " + TextLimit.MAX_BYTES
                        + " THEN " + DuckLiterals.raise(TextLimit.exceeded(call.name(), TextLimit.MAX_BYTES))
                        + " ELSE replace($0, $1, $2) END");
    }

    private static RexNode pad(FunctionCall call) {
        String template = call.name() + "($0, CAST($1 AS INTEGER), $2)";
        long surelySmall = 1 << 16;
        if (literal(call, 1, Long.class)
                        .filter(width -> width >= 0 && width <= surelySmall)
                        .isPresent()
                && literal(call, 2, String.class).filter(pad -> !pad.isEmpty()).isPresent()) {
            return call.sql(STRING, template);
        }
        return sqlUnless(
                call,
                STRING,
                template,
                "$2 = '' OR $1 NOT BETWEEN 0 AND " + surelySmall,
                arguments -> pad(call.name(), arguments.string(0), arguments.integer(1), arguments.string(2)));
    }

    private static @Nullable String pad(String function, String text, long width, String pad) {
        if (width < 0) {
            return null;
        }
        long missing = width - Characters.length(text);
        if (missing <= 0) {
            return text.substring(0, Characters.offset(text, width));
        }
        if (pad.isEmpty()) {
            return null;
        }
        TextLimit.check(function, width);
        String fill = Characters.fill(pad, (int) missing);
        return function.equals("lpad") ? fill + text : text + fill;
    }

    /** Only English letters change. DuckDB's fast function also serves for Chinese, which has no case. */
    private static String changeCase(String function, String from, String to) {
        String otherScripts =
                NOT_ASCII + " AND regexp_matches($0, '[^\\x00-\\x7F\\x{3000}-\\x{9FFF}\\x{FF00}-\\x{FF20}]')";
        return "CASE WHEN " + otherScripts + " THEN translate($0, " + from + ", " + to + ") ELSE " + function
                + "($0) END";
    }

    private static String capitalize(String text) {
        char[] characters = Ascii.toLowerCase(text).toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (i == 0 || Character.isWhitespace(characters[i - 1])) {
                characters[i] = Ascii.toUpperCase(characters[i]);
            }
        }
        return new String(characters);
    }

    private static @Nullable String soundex(String text) {
        StringBuilder code = new StringBuilder();
        char previous = '0';
        for (char letter : Ascii.toUpperCase(text).toCharArray()) {
            if (!Ascii.isUpperCase(letter)) {
                if (Character.isLetter(letter)) {
                    return null;
                }
                continue;
            }
            char digit = SOUNDEX_DIGITS.charAt(letter - 'A');
            if (code.isEmpty()) {
                code.append(letter);
            } else if (digit != '0' && digit != previous) {
                code.append(digit);
            }
            // Unlike a vowel, H and W do not part two consonants of one code.
            previous = letter == 'H' || letter == 'W' ? previous : digit;
        }
        return code.isEmpty() ? "" : code.append("000").substring(0, 4);
    }
}

package dev.mincompute.server.load;

import com.google.common.base.CharMatcher;
import dev.mincompute.sql.types.DataType;
import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the numbers of one file, which may group thousands and has one decimal mark throughout. */
final class NumberSpellings {
    private static final int MOST_DIGITS = 400;
    private static final Pattern WITH_POINT = spelling("\\.", ",");
    private static final Pattern WITH_COMMA = spelling(",", "\\.");
    private static final CharMatcher GROUPING = CharMatcher.anyOf(".,' ");

    private String mark;

    NumberSpellings(String mark) {
        this.mark = mark;
    }

    /** False until a number has shown that it is. */
    boolean markIsPoint() {
        return !mark.isEmpty() && mark.charAt(0) == '.';
    }

    /** The number as Java spells it. */
    String plain(String text, DataType type) {
        if (hasOnlyDigitsAndTheMark(text)) {
            return text.replace(',', '.');
        }
        // Full-width digits, the typographic minus and no-break spaces.
        return respell(Normalizer.normalize(text, Normalizer.Form.NFKC).replace('\u2212', '-'), type);
    }

    /** Nearly every number is of this kind, and needs no pattern. */
    private boolean hasOnlyDigitsAndTheMark(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        int markAt = mark.isEmpty() ? -1 : text.indexOf(mark.charAt(0), first + 1);
        for (int i = first; i < text.length(); i++) {
            if ((text.charAt(i) < '0' || text.charAt(i) > '9') && i != markAt) {
                return false;
            }
        }
        return text.length() > first && text.length() <= MOST_DIGITS;
    }

    private String respell(String text, DataType type) {
        boolean point = WITH_POINT.matcher(text).matches();
        boolean comma = !(point && mark.equals(".")) && WITH_COMMA.matcher(text).matches();
        if (!point && !comma) {
            throw LoadException.notA(text, type);
        }
        if (mark.isEmpty() && StringUtils.containsAny(text, '.', ',')) {
            if (point && comma && text.contains(",")) {
                throw new LoadException(LoadException.quoted(text)
                        + " can be read two ways; pass --decimal-mark . or --decimal-mark ,");
            }
            mark = point ? "." : ",";
        }
        if (mark.equals(",") ? !comma : !point) {
            throw new LoadException(LoadException.quoted(text) + " does not fit the decimal mark '" + mark
                    + "' of the other numbers; --decimal-mark sets it");
        }
        char decimal = mark.equals(",") ? ',' : '.';
        return GROUPING.and(CharMatcher.isNot(decimal)).removeFrom(text).replace(decimal, '.');
    }

    private static Pattern spelling(String decimal, String thousands) {
        return Pattern.compile(
                "[+-]?(?=%1$s?\\d)(?:\\d{0,%3$d}|[1-9]\\d{0,2}(?:[%2$s' ]\\d{3}){1,20})(?:%1$s\\d{0,%3$d})?(?:[eE][+-]?\\d{1,3})?"
                        .formatted(decimal, thousands, MOST_DIGITS));
    }
}

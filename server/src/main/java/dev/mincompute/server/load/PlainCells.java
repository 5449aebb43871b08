package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import com.google.common.collect.Iterables;
import dev.mincompute.server.rows.StoredColumn;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * Stores cells that are spelled as programs write them straight from the file's bytes, several times faster than
 * {@link CellValues} and with the same result. It refuses nothing: for any other cell it gives false, and stores nothing.
 */
final class PlainCells {
    private static final int MOST_INTEGER_DIGITS = 19;
    private static final int MOST_EXPONENT_DIGITS = 3;
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);
    private static final int LOWER_CASE_BIT = 0x20;
    private static final int SHORTEST_TIME = "0000-00-00 00:00".length();
    private static final int OFFSET_BYTES = "+00:00".length();
    private static final int MOST_OFFSET_HOURS = 18;
    private static final int NANOS_PER_MILLI = 1_000_000;

    private final CellValues values;
    private final ZoneRules clock;
    /** After this year the clock keeps one offset, which need not be looked up. */
    private final int lastYearOfChange;

    private final ZoneOffset lastOffset;
    private final char[] number = new char[40];

    PlainCells(CellValues values) {
        this.values = values;
        this.clock = values.zone().getRules();
        ZoneOffsetTransition last = Iterables.getLast(clock.getTransitions(), null);
        this.lastYearOfChange = !clock.getTransitionRules().isEmpty()
                ? Year.MAX_VALUE
                : last == null ? Year.MIN_VALUE : last.getDateTimeAfter().getYear() + 1;
        this.lastOffset = last == null ? clock.getOffset(Instant.EPOCH) : last.getOffsetAfter();
    }

    boolean readText(byte[] text, int start, int end, StoredColumn target, int row) {
        if (target.keepsText(end - start)) {
            target.setBytes(row, text, start, end - start);
            return true;
        }
        return switch (target.type().kind()) {
            case BOOLEAN -> readBoolean(text, start, end, target, row);
            case DATE, DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> readTime(text, start, end, target, row);
            case FLOAT, DOUBLE, DECIMAL ->
                (values.markIsPoint() || skipDigits(text, skipMinus(text, start, end), end) == end)
                        && readNumber(text, start, end, target, row);
            default -> readNumber(text, start, end, target, row);
        };
    }

    /** A point in it is the decimal mark. */
    boolean readNumber(byte[] text, int start, int end, StoredColumn target, int row) {
        return switch (target.type().kind()) {
            case TINYINT, SMALLINT, INT, BIGINT -> readInteger(text, start, end, target, row);
            case DECIMAL -> target.setDecimal(row, text, start, end - start);
            case FLOAT, DOUBLE -> readFloating(text, start, end, target, row);
            default -> false;
        };
    }

    private static boolean readBoolean(byte[] text, int start, int end, StoredColumn target, int row) {
        boolean isTrue = end - start == TRUE.length;
        byte[] word = isTrue ? TRUE : FALSE;
        if (end - start != word.length) {
            return false;
        }
        for (int i = 0; i < word.length; i++) {
            if ((text[start + i] | LOWER_CASE_BIT) != word[i]) {
                return false;
            }
        }
        target.setNumber(row, isTrue ? 1 : 0);
        return true;
    }

    private static boolean readInteger(byte[] text, int start, int end, StoredColumn target, int row) {
        int first = skipMinus(text, start, end);
        long size = 0;
        for (int at = first; at < end; at++) {
            int digit = text[at] - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            size = size * 10 + digit;
        }
        long value = first > start ? -size : size;
        // So few digits can overflow only into the sign.
        if (first == end || end - first > MOST_INTEGER_DIGITS || size < 0 || !Values.fits(value, target.type())) {
            return false;
        }
        target.setNumber(row, value);
        return true;
    }

    private boolean readFloating(byte[] text, int start, int end, StoredColumn target, int row) {
        if (end - start > number.length || !isFloating(text, start, end)) {
            return false;
        }
        for (int at = start; at < end; at++) {
            number[at - start] = (char) text[at];
        }
        double value = NumberInput.parseDouble(number, 0, end - start, true);
        boolean single = target.type().is(Kind.FLOAT);
        // Whether a zero keeps its sign depends on the format.
        if (Double.isInfinite(single ? (float) value : value) || (value == 0 && text[start] == '-')) {
            return false;
        }
        target.setNumber(row, single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
        return true;
    }

    private static boolean isFloating(byte[] text, int start, int end) {
        int first = skipMinus(text, start, end);
        int at = skipDigits(text, first, end);
        if (at == first) {
            return false;
        }
        if (at < end && text[at] == '.') {
            at = skipDigits(text, at + 1, end);
        }
        if (at + 1 < end && (text[at] | LOWER_CASE_BIT) == 'e') {
            int exponent = text[at + 1] == '+' ? at + 2 : skipMinus(text, at + 1, end);
            return exponent < end && end - exponent <= MOST_EXPONENT_DIGITS && skipDigits(text, exponent, end) == end;
        }
        return at == end;
    }

    private boolean readTime(byte[] text, int start, int end, StoredColumn target, int row) {
        // Only a time of day can have a zone.
        boolean hasTime = end - start > SHORTEST_TIME;
        boolean isUtc = hasTime && text[end - 1] == 'Z';
        ZoneOffset written = isUtc ? ZoneOffset.UTC : hasTime ? offset(text, end - OFFSET_BYTES) : null;
        LocalDateTime local =
                TimeSpellings.padded(text, start, written == null ? end : end - (isUtc ? 1 : OFFSET_BYTES));
        if (local == null) {
            return false;
        }
        Kind kind = target.type().kind();
        int nanos = local.get(ChronoField.NANO_OF_SECOND);
        if ((kind == Kind.DATE && !local.toLocalTime().equals(LocalTime.MIDNIGHT))
                || (kind == Kind.DATETIME && nanos % NANOS_PER_MILLI != 0)) {
            return false;
        }
        if (kind == Kind.DATE) {
            target.setNumber(row, local.toLocalDate().toEpochDay());
            return true;
        }
        long second = local.toEpochSecond(
                kind == Kind.TIMESTAMP_NTZ ? ZoneOffset.UTC : written != null ? written : offsetAt(local));
        if (kind == Kind.DATETIME) {
            target.setNumber(row, second * 1_000_000 + nanos / 1000);
        } else {
            target.setTimestamp(row, second, nanos);
        }
        return true;
    }

    private ZoneOffset offsetAt(LocalDateTime local) {
        return local.getYear() > lastYearOfChange ? lastOffset : clock.getOffset(local);
    }

    /** Null unless the bytes from there on spell one as {@code +08:00}. */
    private static @Nullable ZoneOffset offset(byte[] text, int at) {
        int sign = text[at] == '+' ? 1 : text[at] == '-' ? -1 : 0;
        if (sign == 0
                || text[at + 3] != ':'
                || skipDigits(text, at + 1, at + 3) < at + 3
                || skipDigits(text, at + 4, at + 6) < at + 6) {
            return null;
        }
        int hours = TimeSpellings.digits(text, at + 1, 2, at + OFFSET_BYTES);
        int minutes = TimeSpellings.digits(text, at + 4, 2, at + OFFSET_BYTES);
        return hours < MOST_OFFSET_HOURS && minutes < 60
                ? ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes)
                : null;
    }

    private static int skipMinus(byte[] text, int start, int end) {
        return start < end && text[start] == '-' ? start + 1 : start;
    }

    private static int skipDigits(byte[] text, int start, int end) {
        int at = start;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }
}

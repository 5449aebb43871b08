package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Strings;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.TimeText;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people and programs write them. A day and month that could be swapped are never guessed. */
final class TimeSpellings {
    private static final Pattern PARTS = Pattern.compile(
            "(.{6,30}?)(?:(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?: ?([AP])M)? ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.年](\\d\\d?)[-/.月](\\d\\d?)日?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})");
    private static final DateTimeFormatter OTHERS = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[uuuuMMdd][d MMMM uuuu][d MMM uuuu][d-MMM-uuuu][MMMM d[,] uuuu][MMM d[,] uuuu]")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);
    private static final String PADDED = "0000-00-00 00:00:00.000000000";
    private static final byte[] PADDED_SHAPE = PADDED.getBytes(ISO_8859_1);
    private static final int MONTHS = 12;
    private static final int NOON = 12;

    private final ZoneId zone;
    private final String order;

    TimeSpellings(ZoneId zone, String order) {
        this.zone = zone;
        this.order = order;
    }

    /** A time without an offset is on the project's clock. */
    Object read(String text, DataType type) {
        try {
            byte[] bytes = text.getBytes(ISO_8859_1);
            LocalDateTime padded = padded(bytes, 0, bytes.length);
            if (padded != null) {
                return value(padded, zone, text, type);
            }
            Matcher parts = PARTS.matcher(text);
            if (!parts.matches()) {
                throw LoadException.notA(text, type);
            }
            String offset = parts.group(7);
            ZoneId clock = offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT));
            return value(date(parts.group(1)).atTime(time(parts)), clock, text, type);
        } catch (DateTimeException e) {
            throw LoadException.notA(text, type);
        }
    }

    /** From a date, a clock reading or an instant. */
    Object of(Object time, DataType type) {
        return value(
                TimeText.toLocal(time, ZoneOffset.UTC), time instanceof Instant ? ZoneOffset.UTC : zone, time, type);
    }

    private static Object value(LocalDateTime local, ZoneId clock, Object written, DataType type) {
        if ((type.is(Kind.DATE) && !local.toLocalTime().equals(LocalTime.MIDNIGHT))
                || (type.is(Kind.DATETIME)
                        && !local.truncatedTo(ChronoUnit.MILLIS).equals(local))) {
            throw new LoadException(LoadException.quoted(written.toString()) + " is more precise than a " + type);
        }
        if (!TimeText.isInRange(local)) {
            throw LoadException.notA(written.toString(), type);
        }
        return TimeText.fromLocal(local, type, clock);
    }

    /**
     * Programs write {@link #PADDED} or a start of it, which is read ten times faster without patterns. Null for any other
     * text, and for a time that does not exist.
     */
    static @Nullable LocalDateTime padded(byte[] text, int start, int end) {
        int length = end - start;
        if (length != 10 && length != 16 && length != 19 && (length < 21 || length > PADDED_SHAPE.length)) {
            return null;
        }
        for (int i = 0; i < length; i++) {
            int found = text[start + i];
            if ((found >= '0' && found <= '9' ? '0' : found == 'T' ? ' ' : found) != PADDED_SHAPE[i]) {
                return null;
            }
        }
        try {
            LocalDate date = LocalDate.of(
                    digits(text, start, 4, end), digits(text, start + 5, 2, end), digits(text, start + 8, 2, end));
            return date.atTime(
                    length == 10
                            ? LocalTime.MIDNIGHT
                            : LocalTime.of(
                                    digits(text, start + 11, 2, end),
                                    digits(text, start + 14, 2, end),
                                    digits(text, start + 17, 2, end),
                                    length > 20 ? digits(text, start + 20, 9, end) : 0));
        } catch (DateTimeException noSuchTime) {
            return null;
        }
    }

    /** Digits past the end of the text are zeros. */
    static int digits(byte[] text, int start, int count, int end) {
        int number = 0;
        for (int i = start; i < start + count; i++) {
            number = number * 10 + (i < end ? text[i] - '0' : 0);
        }
        return number;
    }

    private LocalDate date(String text) {
        Matcher fields = YEAR_FIRST.matcher(text);
        if (fields.matches()) {
            return LocalDate.of(number(fields, 1), number(fields, 2), number(fields, 3));
        }
        fields = YEAR_LAST.matcher(text);
        if (!fields.matches()) {
            return LocalDate.parse(text, OTHERS);
        }
        int first = number(fields, 1);
        int second = number(fields, 3);
        boolean dotted = fields.group(2).equals(".");
        if (order.isEmpty() && !dotted && first != second && Math.max(first, second) <= MONTHS) {
            throw new LoadException(
                    LoadException.quoted(text) + " can be read two ways; pass --date-order dmy or --date-order mdy");
        }
        boolean dayFirst = order.isEmpty() ? dotted || first > MONTHS : order.equals("dmy");
        return LocalDate.of(number(fields, 4), dayFirst ? second : first, dayFirst ? first : second);
    }

    private static LocalTime time(Matcher parts) {
        int hour = number(parts, 2);
        if (parts.group(6) != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % NOON
                    + (parts.group(6).equalsIgnoreCase("P") ? NOON : 0);
        }
        int nanos = Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(parts.group(5)), 9, '0'));
        return LocalTime.of(hour, number(parts, 3), number(parts, 4), nanos);
    }

    private static int number(Matcher fields, int group) {
        return fields.group(group) == null ? 0 : Integer.parseInt(fields.group(group));
    }
}

package dev.mincompute.server.codec;

import static java.util.Objects.requireNonNull;

import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.sql.json.JsonReader;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns what a client sent into a value of the column's type. What the type cannot hold is refused, never bent. */
final class UploadedValues {
    private static final long SECONDS_PER_DAY = 86_400;

    // A day of slack at each end: the range is one of clock readings, in whichever zone.
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay() - 1;
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay() + 1;

    /** Every time between these is held. */
    static final long FIRST_SECOND = FIRST_DAY * SECONDS_PER_DAY;

    static final long LAST_SECOND = LAST_DAY * SECONDS_PER_DAY;

    private UploadedValues() {}

    static long integer(long value, DataType type) {
        if (!Values.fits(value, type.isInteger() ? type : DataType.INT)) {
            throw outOfRange(value, type);
        }
        return value;
    }

    static LocalDate date(long epochDay) {
        return LocalDate.ofEpochDay(epochDay(epochDay));
    }

    static long epochDay(long day) {
        checkDay(day, DataType.DATE);
        return day;
    }

    static long epochMillis(long millis) {
        epochSecond(millis / 1000, DataType.DATETIME);
        return millis;
    }

    static long epochSecond(long second, DataType type) {
        checkDay(second / SECONDS_PER_DAY, type);
        return second;
    }

    static Object secondsAndNanos(long seconds, int nanos, DataType type) {
        if (type.is(Kind.INTERVAL_DAY_TIME)) {
            integer(seconds / SECONDS_PER_DAY, type);
            return Duration.ofSeconds(seconds, nanos);
        }
        return Values.ofInstant(Instant.ofEpochSecond(epochSecond(seconds, type), nanos), type);
    }

    static BigDecimal decimal(byte[] text, DataType type) {
        try {
            return decimal(new BigDecimal(new String(text, StandardCharsets.ISO_8859_1)), type);
        } catch (NumberFormatException e) {
            throw TunnelErrors.malformedData("A value of a " + type + " column is not a number.");
        }
    }

    static BigDecimal decimal(BigDecimal value, DataType type) {
        BigDecimal fitted = Values.fit(value, type);
        if (fitted == null) {
            throw outOfRange(value, type);
        }
        return fitted;
    }

    static String text(String value, DataType type) {
        if (type.is(Kind.JSON)) {
            return Optional.ofNullable(JsonReader.canonical(value))
                    .orElseThrow(() -> TunnelErrors.malformedData("A value is not valid JSON."));
        }
        if (!type.is(Kind.VARCHAR) && !type.is(Kind.CHAR)) {
            return value;
        }
        if (value.codePointCount(0, value.length()) > type.precision()) {
            throw TunnelErrors.malformedData("A value is too long for " + type + ".");
        }
        return Values.fit(value, type);
    }

    static List<@Nullable Object> vector(List<@Nullable Object> elements, DataType type) {
        if (elements.size() != type.precision()
                || !elements.stream()
                        .allMatch(
                                element -> element instanceof Number number && Double.isFinite(number.doubleValue()))) {
            throw TunnelErrors.malformedData(
                    "A value of a " + type + " column is not " + type.precision() + " finite numbers.");
        }
        return elements;
    }

    static Map<Object, @Nullable Object> map(List<@Nullable Object> keys, List<@Nullable Object> values) {
        if (keys.size() != values.size() || keys.contains(null)) {
            throw TunnelErrors.malformedData("A map has a NULL key, or not one value for each key.");
        }
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        Map<Object, Object> firstKeys = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Object key = requireNonNull(keys.get(i));
            map.put(firstKeys.computeIfAbsent(identity(key), unused -> key), values.get(i));
        }
        return map;
    }

    /** Equal for keys that SQL holds equal, as Java's arrays and signed zeros are not. */
    private static Object identity(Object key) {
        if (key instanceof Double || key instanceof Float) {
            return ((Number) key).doubleValue() + 0.0;
        }
        return key instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : key;
    }

    static boolean holdsDay(long epochDay) {
        return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
    }

    private static void checkDay(long epochDay, DataType type) {
        if (!holdsDay(epochDay)) {
            throw outOfRange("Day " + epochDay + " since 1970", type);
        }
    }

    private static ApiException outOfRange(Object value, DataType type) {
        return TunnelErrors.malformedData(value + " is out of the range of " + type + ".");
    }
}

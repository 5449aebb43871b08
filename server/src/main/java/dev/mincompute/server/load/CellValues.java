package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Longs;
import dev.mincompute.sql.json.JsonReader;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Utf8Text;
import dev.mincompute.sql.types.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/** Turns a file's cells into values of their columns' types. What a type cannot hold is refused, never bent. */
final class CellValues {
    private static final Pattern NOT_FINITE = Pattern.compile("nan|[+-]?inf(inity)?", Pattern.CASE_INSENSITIVE);
    private static final CharMatcher SURROGATES = CharMatcher.inRange(Character.MIN_SURROGATE, Character.MAX_SURROGATE);

    private final NumberSpellings numbers;
    private final NumberSpellings typedNumbers = new NumberSpellings(".");
    private final ZoneId zone;
    private final TimeSpellings times;
    private final Map<List<String>, ColumnNames> structFields = new HashMap<>();
    private final boolean jsonIsText;
    private final boolean skipsUnknownFields;

    CellValues(LoadOptions options, ZoneId zone) {
        numbers = new NumberSpellings(options.decimalMark());
        this.zone = zone;
        times = new TimeSpellings(zone, options.dateOrder());
        skipsUnknownFields = options.skipsUnknownColumns();
        jsonIsText = options.format() != FileFormat.JSONL;
    }

    /** Whether a point in a text is known to be the decimal mark. */
    boolean markIsPoint() {
        return numbers.markIsPoint();
    }

    ZoneId zone() {
        return zone;
    }

    @Nullable
    Object of(@Nullable JsonNode cell, DataType type) {
        if (cell == null || cell.isNull()) {
            return null;
        }
        if (type.isText()) {
            return text(cell, type);
        }
        if (type.is(Kind.BINARY)) {
            return cell instanceof BinaryNode bytes ? bytes.binaryValue() : utf8(text(cell));
        }
        if (type.is(Kind.JSON) && !jsonIsText) {
            return json(cell.toString());
        }
        if (cell.isContainerNode() && (type.is(Kind.ARRAY) || type.is(Kind.MAP) || type.is(Kind.STRUCT))) {
            return nested(cell, type);
        }
        Object typed = withoutText(cell, type);
        if (typed != null) {
            return typed;
        }
        String text = CharMatcher.whitespace().trimFrom(text(cell));
        if (text.isEmpty() || (text.equalsIgnoreCase("null") && !type.is(Kind.JSON))) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> bool(text);
            case TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> exact(cell, text, type);
            case FLOAT, DOUBLE -> floating(cell, text, type);
            case DATE, DATETIME, TIMESTAMP, TIMESTAMP_NTZ -> times.read(text, type);
            case JSON -> json(text);
            case ARRAY, MAP, STRUCT -> nested(cell.isTextual() ? JsonRecords.parse(text) : cell, type);
            default -> throw new LoadException("loading a " + type + " is not supported by MinCompute");
        };
    }

    /** The value of a cell that has its column's kind already, and fits; null if it must be read from its text. */
    private @Nullable Object withoutText(JsonNode cell, DataType type) {
        if (cell.isTextual()) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> cell.isBoolean() ? cell.booleanValue() : null;
            case TINYINT, SMALLINT, INT, BIGINT ->
                (cell.isLong() || cell.isInt()) && Values.fits(cell.longValue(), type) ? cell.longValue() : null;
            case DOUBLE -> cell.isDouble() ? cell.doubleValue() : null;
            case DECIMAL -> cell.isBigDecimal() ? fitExactly(cell.decimalValue(), type) : null;
            case DATE, DATETIME, TIMESTAMP, TIMESTAMP_NTZ ->
                cell instanceof POJONode time ? times.of(time.getPojo(), type) : null;
            default -> null;
        };
    }

    private static @Nullable BigDecimal fitExactly(BigDecimal number, DataType type) {
        BigDecimal fitted = Values.fit(number, type);
        return fitted != null && fitted.compareTo(number) == 0 ? fitted : null;
    }

    private static String text(JsonNode cell) {
        if (cell instanceof TextNode text) {
            return text.textValue();
        }
        if (cell instanceof BinaryNode bytes) {
            return Utf8Text.decode(bytes.binaryValue());
        }
        return cell.isContainerNode() ? cell.toString() : cell.asText();
    }

    private static String text(JsonNode cell, DataType type) {
        // Java would spell 0.0000001 as 1E-7.
        boolean isShortNumber =
                cell.isBigDecimal() && Math.abs(cell.decimalValue().scale()) <= DataType.MAX_PRECISION;
        String text = isShortNumber ? cell.decimalValue().toPlainString() : text(cell);
        if (!cell.isBinary() && SURROGATES.matchesAnyOf(text)) {
            // Some characters beyond U+FFFF are stored with escapes.
            text = Utf8Text.decode(utf8(text));
        }
        if (!type.is(Kind.STRING) && text.codePointCount(0, text.length()) > type.precision()) {
            throw new LoadException(LoadException.quoted(text) + " is too long for " + type);
        }
        return Values.fit(text, type);
    }

    private static byte[] utf8(String text) {
        if (SURROGATES.matchesAnyOf(text) && !UTF_8.newEncoder().canEncode(text)) {
            throw new LoadException("an escape spells half of a surrogate pair, which is no character");
        }
        return text.getBytes(UTF_8);
    }

    private static String json(String text) {
        return Optional.ofNullable(JsonReader.canonical(text))
                .orElseThrow(() -> LoadException.notA(text, "JSON value"));
    }

    private static boolean bool(String text) {
        return Optional.ofNullable(BooleanUtils.toBooleanObject(text))
                .orElseThrow(() -> LoadException.notA(text, DataType.BOOLEAN));
    }

    private String number(JsonNode cell, String text, DataType type) {
        // The decimal mark is a matter of text alone.
        return (cell.isNumber() ? typedNumbers : numbers).plain(text, type);
    }

    private Object exact(JsonNode cell, String text, DataType type) {
        String plain = number(cell, text, type);
        Long whole = type.isInteger() ? Longs.tryParse(plain) : null;
        if (whole != null && Values.fits(whole, type)) {
            return whole;
        }
        BigDecimal fitted = fitExactly(new BigDecimal(plain), type.isInteger() ? DataType.decimal(19, 0) : type);
        if (fitted != null) {
            if (!type.isInteger()) {
                return fitted;
            }
            if (fitted.toBigInteger().bitLength() < Long.SIZE && Values.fits(fitted.longValue(), type)) {
                return fitted.longValue();
            }
        }
        throw doesNotFit(text, type);
    }

    private Object floating(JsonNode cell, String text, DataType type) {
        boolean finite = Character.isDigit(text.charAt(text.length() - 1))
                || !NOT_FINITE.matcher(text).matches();
        double value = finite
                ? NumberInput.parseDouble(number(cell, text, type), true)
                : text.equalsIgnoreCase("nan")
                        ? Double.NaN
                        : text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        if (finite && Double.isInfinite(type.is(Kind.FLOAT) ? (float) value : value)) {
            throw doesNotFit(text, type);
        }
        if (type.is(Kind.FLOAT)) {
            return (float) value;
        }
        return value;
    }

    private Object nested(JsonNode cell, DataType type) {
        if (type.is(Kind.ARRAY) ? !cell.isArray() : !cell.isObject()) {
            throw LoadException.notA(cell.toString(), type);
        }
        if (type.is(Kind.MAP)) {
            return map(cell, type);
        }
        List<@Nullable Object> parts = new ArrayList<>();
        if (type.is(Kind.ARRAY)) {
            cell.forEach(element -> parts.add(of(element, type.element())));
        } else {
            @Nullable
            JsonNode[] fields = structFields
                    .computeIfAbsent(type.fieldNames(), names -> new ColumnNames(names, skipsUnknownFields))
                    .arrange(cell);
            for (int i = 0; i < fields.length; i++) {
                parts.add(of(fields[i], type.children().get(i)));
            }
        }
        return parts;
    }

    private Map<Object, @Nullable Object> map(JsonNode cell, DataType type) {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : cell.properties()) {
            Object key = of(TextNode.valueOf(entry.getKey()), type.key());
            if (key == null || map.containsKey(key)) {
                throw new LoadException("the map key " + LoadException.quoted(entry.getKey()) + " is NULL or repeated");
            }
            map.put(key, of(entry.getValue(), type.value()));
        }
        return map;
    }

    private static LoadException doesNotFit(String text, DataType type) {
        return new LoadException(LoadException.quoted(text) + " does not fit " + type + " exactly");
    }
}

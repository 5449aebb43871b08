package dev.mincompute.sql.duckdb;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.mincompute.sql.catalog.Engine.Primitive;
import dev.mincompute.sql.types.DataType;
import dev.mincompute.sql.types.Kind;
import dev.mincompute.sql.types.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries values of any type to and from a Java callback, which DuckDB gives only scalars.
 *
 * <p>Each scalar travels as a BIGINT, a DOUBLE or text. A nested value travels as JSON whose leaves are those scalars
 * as strings, with a struct as an object and a map as an array of entries. On the way to Java, a DOUBLE leaf is the
 * integer that has its bits, which is far quicker to print and to read.
 */
final class CallbackValues {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private CallbackValues() {}

    static Primitive primitive(DataType type) {
        return switch (type.kind()) {
            case VOID, BOOLEAN, TINYINT, SMALLINT, INT, BIGINT, DATE, DATETIME, INTERVAL_YEAR_MONTH -> Primitive.BIGINT;
            case FLOAT, DOUBLE -> Primitive.DOUBLE;
            case DECIMAL,
                    STRING,
                    VARCHAR,
                    CHAR,
                    BINARY,
                    TIMESTAMP,
                    TIMESTAMP_NTZ,
                    INTERVAL_DAY_TIME,
                    JSON,
                    ARRAY,
                    MAP,
                    STRUCT,
                    VECTOR -> Primitive.VARCHAR;
        };
    }

    /** The template that turns a value into its primitive. */
    static String sendTemplate(DataType type) {
        return type.isNested() ? "CAST(to_json(" + sendPart("$0", type, 0) + ") AS VARCHAR)" : sendScalar("$0", type);
    }

    /** The template that turns a primitive back into a value. */
    static String receiveTemplate(DataType type) {
        return type.isNested()
                ? receivePart("from_json($0, '" + jsonShape(type) + "')", type, 0)
                : receiveScalar("$0", type);
    }

    static Object fromPrimitive(Object primitive, DataType type) {
        return switch (type.kind()) {
            case VOID, TINYINT, SMALLINT, INT, BIGINT, INTERVAL_YEAR_MONTH, DOUBLE, STRING, VARCHAR, CHAR, JSON ->
                primitive;
            case BOOLEAN -> (Long) primitive != 0;
            case FLOAT -> ((Double) primitive).floatValue();
            case DECIMAL -> new BigDecimal((String) primitive);
            case BINARY -> HexFormat.of().parseHex((String) primitive);
            case DATE -> LocalDate.ofEpochDay((Long) primitive);
            case DATETIME -> Instant.ofEpochMilli((Long) primitive);
            case TIMESTAMP, TIMESTAMP_NTZ -> Values.ofInstant(parseInstant((String) primitive), type);
            case INTERVAL_DAY_TIME -> Values.ofSeconds(new BigDecimal((String) primitive));
            case ARRAY, MAP, STRUCT, VECTOR -> fromJson((String) primitive, type);
        };
    }

    static Object toPrimitive(Object value, DataType type) {
        return switch (type.kind()) {
            case VOID, STRING, VARCHAR, CHAR, JSON -> value;
            case TINYINT, SMALLINT, INT, BIGINT, INTERVAL_YEAR_MONTH -> (Object) ((Number) value).longValue();
            case FLOAT, DOUBLE -> (Object) ((Number) value).doubleValue();
            case BOOLEAN -> (Boolean) value ? 1L : 0L;
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case BINARY -> HexFormat.of().formatHex((byte[]) value);
            case DATE -> ((LocalDate) value).toEpochDay();
            case DATETIME -> ((Instant) value).toEpochMilli();
            case TIMESTAMP, TIMESTAMP_NTZ ->
                DuckLiterals.epochMicroseconds(Values.instant(value)) + " "
                        + DuckLiterals.extraNanoseconds(Values.instant(value));
            case INTERVAL_DAY_TIME -> Values.seconds((Duration) value).toPlainString();
            case ARRAY, MAP, STRUCT, VECTOR ->
                appendJson(new StringBuilder(), value, type).toString();
        };
    }

    private static String sendScalar(String value, DataType type) {
        return switch (type.kind()) {
            case BINARY -> "hex(" + value + ")";
            case DATE -> "(" + value + " - DATE '1970-01-01')";
            case DATETIME -> "epoch_ms(" + value + ")";
            case TIMESTAMP, TIMESTAMP_NTZ -> "(epoch_us(" + value + "['t']) || ' ' || " + value + "['n'])";
            default -> "CAST(" + value + " AS " + primitive(type) + ")";
        };
    }

    private static String receiveScalar(String value, DataType type) {
        return switch (type.kind()) {
            case BINARY -> "unhex(" + value + ")";
            case DATE -> "(DATE '1970-01-01' + CAST(" + value + " AS INTEGER))";
            case DATETIME -> "epoch_ms(" + value + ")";
            case TIMESTAMP, TIMESTAMP_NTZ ->
                DuckTypes.timestamp(
                        "make_timestamp(CAST(split_part(" + value + ", ' ', 1) AS BIGINT))",
                        "split_part(" + value + ", ' ', 2)");
            default -> DuckTypes.cast(value, type);
        };
    }

    private static String sendPart(String value, DataType type, int depth) {
        String element = "e" + depth;
        return switch (type.kind()) {
            case ARRAY, VECTOR ->
                "list_transform(" + value + ", lambda " + element + ": " + sendPart(element, type.element(), depth + 1)
                        + ")";
            case MAP ->
                "list_transform(map_entries(" + value + "), lambda " + element + ": "
                        + DuckTypes.struct(
                                type,
                                i -> sendPart(
                                        element + (i == 0 ? "['key']" : "['value']"),
                                        type.children().get(i),
                                        depth + 1))
                        + ")";
            case STRUCT ->
                DuckTypes.unlessNull(
                        value,
                        DuckTypes.struct(
                                type,
                                i -> sendPart(
                                        value + "['f" + i + "']",
                                        type.children().get(i),
                                        depth)));
            case FLOAT, DOUBLE -> "CAST(CAST(CAST(" + sendScalar(value, type) + " AS BIT) AS BIGINT) AS VARCHAR)";
            default -> "CAST(" + sendScalar(value, type) + " AS VARCHAR)";
        };
    }

    private static String receivePart(String value, DataType type, int depth) {
        String element = "e" + depth;
        return switch (type.kind()) {
            case ARRAY, VECTOR ->
                "list_transform(" + value + ", lambda " + element + ": "
                        + receivePart(element, type.element(), depth + 1) + ")";
            case MAP -> "map_from_entries(" + receivePart(value, DataType.array(type.entry()), depth) + ")";
            case STRUCT ->
                DuckTypes.unlessNull(
                        value,
                        DuckTypes.struct(
                                type,
                                i -> receivePart(
                                        value + "['f" + i + "']",
                                        type.children().get(i),
                                        depth)));
            default -> receiveScalar("CAST(" + value + " AS " + primitive(type) + ")", type);
        };
    }

    private static String jsonShape(DataType type) {
        return switch (type.kind()) {
            case ARRAY, VECTOR -> "[" + jsonShape(type.element()) + "]";
            case MAP -> "[" + jsonShape(type.entry()) + "]";
            case STRUCT ->
                DuckTypes.struct(type, i -> jsonShape(type.children().get(i))).replace('\'', '"');
            default -> "\"VARCHAR\"";
        };
    }

    private static Object fromJson(String text, DataType type) {
        try (JsonParser json = JSON.createParser(text)) {
            json.nextToken();
            return requireNonNull(read(json, type));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object read(JsonParser json, DataType type) throws IOException {
        if (json.hasToken(JsonToken.VALUE_NULL)) {
            return null;
        }
        if (type.is(Kind.MAP)) {
            return Values.fromEntries(Values.list(requireNonNull(read(json, DataType.array(type.entry())))));
        }
        if (!type.isNested()) {
            return fromPrimitive(parsePrimitive(json.getText(), primitive(type)), type);
        }
        List<@Nullable Object> parts = new ArrayList<>(type.children().size());
        while (!json.nextValue().isStructEnd()) {
            parts.add(read(json, type.part(parts.size())));
        }
        return parts;
    }

    /** By hand, since a generator for each value costs more than writing it. */
    private static StringBuilder appendJson(StringBuilder json, @Nullable Object value, DataType type) {
        if (value == null) {
            return json.append("null");
        }
        if (type.is(Kind.MAP)) {
            return appendJson(json, Values.entries(value), DataType.array(type.entry()));
        }
        if (!type.isNested()) {
            JsonStringEncoder.getInstance()
                    .quoteAsString(toPrimitive(value, type).toString(), json.append('"'));
            return json.append('"');
        }
        boolean struct = type.is(Kind.STRUCT);
        json.append(struct ? '{' : '[');
        int position = 0;
        for (Object part : Values.list(value)) {
            json.append(position == 0 ? "" : ",");
            if (struct) {
                json.append("\"f").append(position).append("\":");
            }
            appendJson(json, part, type.part(position++));
        }
        return json.append(struct ? '}' : ']');
    }

    private static Object parsePrimitive(String text, Primitive primitive) {
        return switch (primitive) {
            case BIGINT -> Long.valueOf(text);
            case DOUBLE -> (Object) Double.longBitsToDouble(Long.parseLong(text));
            case VARCHAR -> text;
        };
    }

    private static Instant parseInstant(String text) {
        int space = text.indexOf(' ');
        long microseconds = Long.parseLong(text, 0, space, 10);
        return Instant.EPOCH
                .plus(microseconds, ChronoUnit.MICROS)
                .plusNanos(Long.parseLong(text, space + 1, text.length(), 10));
    }
}

package dev.mincompute.sql.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.google.common.primitives.Longs;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.ValueText;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ways in which the service reads JSON text. */
public enum JsonReader {
    /** For the JSON type: keys are sorted, the last of repeated keys wins, and a number is a BIGINT or a DOUBLE. */
    TYPED,
    /** For functions over STRING: order and spelling are kept, and the first of repeated keys wins. */
    VERBATIM,
    /** For GET_JSON_OBJECT in projects from before 2021: keys are sorted, and may not repeat. */
    LEGACY;

    public static final int MAX_TYPED_DEPTH = 20;

    /** Each open level takes over 100 bytes of heap, for one byte of text. */
    private static final int MAX_DEPTH = 100_000;

    /** Jackson's limits would make text invalid that DuckDB reads, which answers for some rows of the same functions. */
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    /** The value, or null unless the whole text is one valid value. */
    public @Nullable JsonValue read(String text) {
        try (JsonParser parser = PARSERS.createParser(text)) {
            if (parser.nextToken() == null) {
                return null;
            }
            JsonValue value = tree(parser);
            return parser.nextToken() == null ? value : null;
        } catch (IOException malformed) {
            return null;
        }
    }

    /** The text that holds this as a value of the JSON type, or null if it is not valid. */
    public static @Nullable String canonical(String text) {
        JsonValue value = TYPED.read(text);
        return value == null ? null : JsonWriter.compact(value);
    }

    /** Text may be nested more deeply than the stack allows calls to be. */
    private JsonValue tree(JsonParser parser) throws IOException {
        JsonValue root = begin(parser);
        Deque<JsonValue> open = new ArrayDeque<>();
        if (root.isContainer()) {
            open.push(root);
        }
        for (JsonValue parent = open.peek(); parent != null; parent = open.peek()) {
            if (parser.nextToken().isStructEnd()) {
                open.pop();
                continue;
            }
            JsonValue child = parent instanceof JsonValue.Members object
                    ? addMember(parser, object)
                    : addElement(parser, (JsonValue.Elements) parent);
            if (child.isContainer()) {
                open.push(child);
            }
            if (this == TYPED && open.size() > MAX_TYPED_DEPTH) {
                throw new JsonParseException(parser, "Nested too deeply");
            }
            if (open.size() > MAX_DEPTH) {
                throw RuntimeErrors.jsonTooDeep(MAX_DEPTH);
            }
        }
        return root;
    }

    /** A scalar, or an array or object that is still empty. */
    private JsonValue begin(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> new JsonValue.Members(this == VERBATIM ? new LinkedHashMap<>() : new TreeMap<>());
            case START_ARRAY -> new JsonValue.Elements(new ArrayList<>());
            case VALUE_STRING -> new JsonValue.Text(wellFormed(parser));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                new JsonValue.Numeral(this == TYPED ? held(parser) : parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> new JsonValue.Flag(parser.getBooleanValue());
            default -> JsonValue.Null.VALUE;
        };
    }

    private JsonValue addMember(JsonParser parser, JsonValue.Members object) throws IOException {
        String key = wellFormed(parser);
        parser.nextToken();
        JsonValue value = begin(parser);
        Map<String, JsonValue> members = object.values();
        JsonValue earlier = this == TYPED ? members.put(key, value) : members.putIfAbsent(key, value);
        if (earlier != null && this == LEGACY) {
            throw new JsonParseException(parser, "Repeated key");
        }
        return value;
    }

    private JsonValue addElement(JsonParser parser, JsonValue.Elements array) throws IOException {
        JsonValue value = begin(parser);
        array.values().add(value);
        return value;
    }

    /** An escape can spell half of a surrogate pair, which is no character. The legacy reader takes no pair at all. */
    private String wellFormed(JsonParser parser) throws IOException {
        String text = parser.getText();
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                if (this == LEGACY || Character.isBmpCodePoint(text.codePointAt(i))) {
                    throw new JsonParseException(parser, "Unreadable character");
                }
                i++;
            }
        }
        return text;
    }

    private static String held(JsonParser parser) throws IOException {
        Long whole = Longs.tryParse(parser.getText());
        if (whole != null) {
            return whole.toString();
        }
        double real = Double.parseDouble(parser.getText());
        if (!Double.isFinite(real)) {
            throw new JsonParseException(parser, "Number out of range");
        }
        return ValueText.ofDouble(real);
    }
}

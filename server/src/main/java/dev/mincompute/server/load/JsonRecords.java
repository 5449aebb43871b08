package dev.mincompute.server.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** JSON Lines: an object to a line. */
final class JsonRecords implements FileRecords {
    private static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .disable(JsonFactory.Feature.CHARSET_DETECTION)
                    .build())
            .enable(
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private final ColumnNames columns;
    private final Lines<@Nullable JsonNode[]> lines;

    JsonRecords(Utf8File text, ColumnNames columns) {
        this.columns = columns;
        this.lines = new Lines<>(text.bytes(), this::readAhead);
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException | NumberFormatException e) {
            throw LoadException.notA(json, "JSON value with distinct keys");
        }
    }

    @Override
    public @Nullable JsonNode @Nullable [] next() throws IOException {
        while (true) {
            @Nullable JsonNode[] cells = lines.takeRecord();
            String json = cells == null ? lines.takeText() : null;
            if (json == null) {
                return cells;
            }
            if (!json.isBlank()) {
                return cells(json.strip());
            }
        }
    }

    @Override
    public String place() {
        return "line " + lines.taken();
    }

    @Override
    public void close() {
        lines.close();
    }

    /** One parser reads the whole block, which costs far less than one for each line. */
    private void readAhead(LineBlock block, ObjIntConsumer<@Nullable JsonNode[]> found) {
        try (JsonParser parser = JSON.createParser(block.bytes(), 0, block.byteCount());
                MappingIterator<JsonNode> objects = JSON.readValues(parser, JsonNode.class)) {
            int line = 0;
            while (parser.nextToken() == JsonToken.START_OBJECT) {
                int start = (int) parser.currentTokenLocation().getByteOffset();
                JsonNode object = objects.nextValue();
                while (block.end(line) <= start) {
                    line++;
                }
                if (block.holdsOnly(line, start, (int) parser.currentLocation().getByteOffset())) {
                    found.accept(columns.arrange(object), line);
                }
            }
        } catch (IOException | NumberFormatException | LoadException fault) {
            // It is met again, and reported, when its line's turn comes.
        }
    }

    private @Nullable JsonNode[] cells(String json) {
        if (json.startsWith("[")) {
            throw new LoadException("this is a JSON array; JSON Lines has one object on each line");
        }
        JsonNode object = parse(json);
        if (!object.isObject()) {
            throw LoadException.notA(json, "JSON object");
        }
        return columns.arrange(object);
    }
}

package dev.mincompute.server.load;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.mincompute.server.rows.StoredColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

    private static final ObjectReader PARTS =
            JSON.readerFor(JsonNode.class).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** A line takes room for each of the table's columns, however few it names. */
    private static final int MOST_CELLS_IN_BLOCK = 1 << 19;

    private final ColumnNames columns;
    private final Lines<Cells> lines;
    private Cells record = Cells.ofTexts();

    private record Key(SerializedString name, int column) {}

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
    public boolean next() throws IOException {
        Cells cells;
        while ((cells = lines.takeRecord()) == null) {
            String json = lines.takeText();
            if (json == null) {
                return false;
            }
            if (!json.isBlank()) {
                cells = Cells.of(cells(json.strip()));
                break;
            }
        }
        record = cells;
        return true;
    }

    @Override
    public @Nullable JsonNode cell(int column) {
        return record.get(column);
    }

    @Override
    public boolean readPlain(int column, PlainCells reader, StoredColumn target, int row) {
        return record.readPlain(column, reader, target, row);
    }

    @Override
    public String place() {
        return "line " + lines.taken();
    }

    @Override
    public void close() {
        lines.close();
    }

    /** One parser reads the block, which costs far less than one for each line. */
    private void readAhead(LineBlock block, ObjIntConsumer<Cells> found) {
        try (JsonParser parser = JSON.createParser(block.bytes(), 0, block.byteCount())) {
            List<Key> usual = new ArrayList<>();
            int line = 0;
            for (int room = MOST_CELLS_IN_BLOCK;
                    room > 0 && parser.nextToken() == JsonToken.START_OBJECT;
                    room -= columns.size()) {
                int start = startOfToken(parser);
                Cells cells = readObject(parser, block, usual);
                while (block.end(line) <= start) {
                    line++;
                }
                if (block.holdsOnly(line, start, (int) parser.currentLocation().getByteOffset())) {
                    found.accept(cells, line);
                }
            }
        } catch (IOException | NumberFormatException | LoadException fault) {
            // It is met again, and reported, when its line's turn comes.
        }
    }

    /** Lines mostly have the same keys in the same order, which are then only compared and not looked up. */
    private Cells readObject(JsonParser parser, LineBlock block, List<Key> usual) throws IOException {
        Cells cells = new Cells(block.bytes(), columns.size());
        Set<String> skipped = columns.skipsUnknown() ? new HashSet<>() : Set.of();
        for (int index = 0; nextKey(parser, usual, index); index++) {
            Key key = usual.get(index);
            int column = key.column();
            if (column == ColumnNames.SKIPPED ? !skipped.add(key.name().getValue()) : cells.has(column)) {
                throw ColumnNames.twice(key.name().getValue());
            }
            JsonToken token = parser.nextToken();
            if (column == ColumnNames.SKIPPED) {
                PARTS.readValue(parser);
            } else if (!markScalar(parser, token, block.bytes(), cells, column)) {
                cells.set(
                        column,
                        token == JsonToken.VALUE_STRING ? TextNode.valueOf(parser.getText()) : PARTS.readValue(parser));
            }
        }
        return cells;
    }

    /** Tells whether the object has a key at this index, and leaves it there in the list. */
    private boolean nextKey(JsonParser parser, List<Key> usual, int index) throws IOException {
        boolean known = index < usual.size();
        if (known && parser.nextFieldName(usual.get(index).name())) {
            return true;
        }
        if ((known ? parser.currentToken() : parser.nextToken()) != JsonToken.FIELD_NAME) {
            return false;
        }
        Key key = new Key(new SerializedString(parser.currentName()), columns.positionOf(parser.currentName()));
        if (known) {
            usual.set(index, key);
        } else {
            usual.add(key);
        }
        return true;
    }

    /** Tells whether the value can be left where it stands, as a text without escapes or a finite number can. */
    private static boolean markScalar(JsonParser parser, JsonToken token, byte[] bytes, Cells cells, int column)
            throws IOException {
        if (token == JsonToken.VALUE_STRING) {
            int start = startOfToken(parser) + 1;
            int end = start;
            while (end < bytes.length && bytes[end] != '"') {
                if (bytes[end++] == '\\') {
                    return false;
                }
            }
            cells.setText(column, start, end);
        } else if (token.isNumeric() && !parser.isNaN()) {
            int start = startOfToken(parser);
            cells.setNumber(column, start, start + parser.getTextLength());
        } else if (token.isBoolean() || token == JsonToken.VALUE_NULL) {
            cells.set(
                    column,
                    token.isBoolean() ? BooleanNode.valueOf(token == JsonToken.VALUE_TRUE) : NullNode.getInstance());
        } else {
            return false;
        }
        return true;
    }

    private static int startOfToken(JsonParser parser) {
        return (int) parser.currentTokenLocation().getByteOffset();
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

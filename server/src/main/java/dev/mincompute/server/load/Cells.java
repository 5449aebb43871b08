package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.mincompute.server.rows.StoredColumn;
import java.math.BigDecimal;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The cells of a line. Most are left where they stand in its bytes, and become objects only if they are asked for. */
final class Cells {
    private static final int MISSING = 0;
    private static final int TEXT = 1;
    private static final int NUMBER = 2;
    private static final int NODE = 3;
    private static final int MARKS_PER_CELL = 3;
    private static final @Nullable JsonNode[] NO_NODES = {};

    private final byte[] bytes;
    /** For each cell its form, start and end. */
    private final int[] marks;

    private @Nullable JsonNode[] nodes = NO_NODES;

    /** The bytes are well-formed UTF-8. */
    Cells(byte[] bytes, int size) {
        this.bytes = bytes;
        this.marks = new int[MARKS_PER_CELL * size];
    }

    static Cells of(@Nullable JsonNode[] nodes) {
        Cells cells = new Cells(new byte[0], nodes.length);
        for (int cell = 0; cell < nodes.length; cell++) {
            JsonNode node = nodes[cell];
            if (node != null) {
                cells.set(cell, node);
            }
        }
        return cells;
    }

    static Cells ofTexts(@Nullable String... texts) {
        @Nullable JsonNode[] nodes = new JsonNode[texts.length];
        for (int cell = 0; cell < nodes.length; cell++) {
            String text = texts[cell];
            nodes[cell] = text == null ? null : TextNode.valueOf(text);
        }
        return of(nodes);
    }

    void setText(int cell, int start, int end) {
        mark(cell, TEXT, start, end);
    }

    /** The bytes are a number of JSON. */
    void setNumber(int cell, int start, int end) {
        mark(cell, NUMBER, start, end);
    }

    void set(int cell, JsonNode node) {
        if (nodes.length == 0) {
            nodes = new JsonNode[size()];
        }
        nodes[cell] = node;
        mark(cell, NODE, 0, 0);
    }

    int size() {
        return marks.length / MARKS_PER_CELL;
    }

    boolean has(int cell) {
        return form(cell) != MISSING;
    }

    @Nullable
    JsonNode get(int cell) {
        return switch (form(cell)) {
            case TEXT -> TextNode.valueOf(spelling(cell));
            case NUMBER -> number(spelling(cell));
            case NODE -> nodes[cell];
            default -> null;
        };
    }

    @Nullable
    String text(int cell) {
        JsonNode node = get(cell);
        return node == null ? null : node.asText();
    }

    @Nullable
    String[] texts() {
        @Nullable String[] texts = new String[size()];
        Arrays.setAll(texts, this::text);
        return texts;
    }

    boolean isBlank(int cell) {
        boolean startsVisibly = start(cell) < end(cell) && bytes[start(cell)] > ' ';
        return !startsVisibly && StringUtils.isBlank(text(cell));
    }

    /** A quick test, which is false only if the cell is not this text. */
    boolean mayBe(int cell, byte[] text) {
        return form(cell) != TEXT
                || (end(cell) - start(cell) == text.length
                        && Arrays.equals(bytes, start(cell), end(cell), text, 0, text.length));
    }

    /** Tells whether the reader stored the cell. */
    boolean readPlain(int cell, PlainCells reader, StoredColumn target, int row) {
        int form = form(cell);
        return form == TEXT
                ? reader.readText(bytes, start(cell), end(cell), target, row)
                : form == NUMBER && reader.readNumber(bytes, start(cell), end(cell), target, row);
    }

    private static JsonNode number(String spelling) {
        try {
            return DecimalNode.valueOf(new BigDecimal(spelling));
        } catch (NumberFormatException hugeExponent) {
            throw LoadException.notA(spelling, "number");
        }
    }

    private String spelling(int cell) {
        return new String(bytes, start(cell), end(cell) - start(cell), UTF_8);
    }

    private void mark(int cell, int form, int start, int end) {
        marks[MARKS_PER_CELL * cell] = form;
        marks[MARKS_PER_CELL * cell + 1] = start;
        marks[MARKS_PER_CELL * cell + 2] = end;
    }

    private int form(int cell) {
        return marks[MARKS_PER_CELL * cell];
    }

    private int start(int cell) {
        return marks[MARKS_PER_CELL * cell + 1];
    }

    private int end(int cell) {
        return marks[MARKS_PER_CELL * cell + 2];
    }
}

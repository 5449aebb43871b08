package dev.mincompute.sql.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Prints JSON values, with members in the order that they have. */
public final class JsonWriter {
    private static final String INDENT = "    ";

    private final StringBuilder text = new StringBuilder();
    private final Deque<Container> open = new ArrayDeque<>();
    private final boolean indents;

    /** What is left to write of an object, or of an array, which has no keys. */
    private record Container(@Nullable Iterator<String> keys, Iterator<JsonValue> values) {}

    private JsonWriter(boolean indents) {
        this.indents = indents;
    }

    public static String compact(JsonValue value) {
        return new JsonWriter(false).write(value);
    }

    /** Each element and member on a line of its own, with no space after a colon. */
    public static String pretty(JsonValue value) {
        return new JsonWriter(true).write(value);
    }

    /** A string as it stands between its quotes. */
    public static String escaped(String content) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(content));
    }

    /** A value may be nested more deeply than the stack allows calls to be. */
    private String write(JsonValue root) {
        boolean first = begin(root);
        for (Container container = open.peek(); container != null; container = open.peek()) {
            Iterator<String> keys = container.keys();
            if (container.values().hasNext()) {
                if (!first) {
                    text.append(',');
                }
                breakLine();
                if (keys != null) {
                    quote(keys.next()).append(':');
                }
                first = begin(container.values().next());
            } else {
                open.pop();
                if (!first) {
                    breakLine();
                }
                text.append(keys == null ? ']' : '}');
                first = false;
            }
        }
        return text.toString();
    }

    /** Writes a scalar or an opening bracket, and returns whether it was a bracket. */
    private boolean begin(JsonValue value) {
        if (value instanceof JsonValue.Members object) {
            text.append('{');
            open.push(new Container(
                    object.values().keySet().iterator(), object.children().iterator()));
        } else if (value instanceof JsonValue.Elements array) {
            text.append('[');
            open.push(new Container(null, array.values().iterator()));
        } else if (value instanceof JsonValue.Text string) {
            quote(string.value());
        } else if (value instanceof JsonValue.Numeral number) {
            text.append(number.spelling());
        } else {
            text.append(value instanceof JsonValue.Flag flag ? String.valueOf(flag.value()) : "null");
        }
        return value.isContainer();
    }

    private void breakLine() {
        if (indents) {
            text.append('\n').append(INDENT.repeat(open.size()));
        }
    }

    private StringBuilder quote(String content) {
        JsonStringEncoder.getInstance().quoteAsString(content, text.append('"'));
        return text.append('"');
    }
}

package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Matches a file's names to a table's columns, whatever their case and spacing. */
final class ColumnNames {
    static final int SKIPPED = -1;
    static final int UNNAMED = -2;

    private static final CharMatcher GAPS = CharMatcher.whitespace().or(CharMatcher.is('-'));

    private final List<String> names;
    private final boolean skipsUnknown;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, Integer> exact = new HashMap<>();

    ColumnNames(List<String> names, boolean skipsUnknown) {
        this.skipsUnknown = skipsUnknown;
        this.names = names;
        for (int i = 0; i < names.size(); i++) {
            positions.put(plain(names.get(i)), i);
            exact.putIfAbsent(names.get(i), i);
        }
    }

    boolean skipsUnknown() {
        return skipsUnknown;
    }

    int size() {
        return names.size();
    }

    boolean contains(String name) {
        return positions.containsKey(plain(name));
    }

    int positionOf(String name) {
        Integer position = exact.get(name);
        if (position == null) {
            position = positions.get(plain(name));
        }
        if (position == null && !skipsUnknown) {
            throw new LoadException(LoadException.quoted(name) + " is none of " + String.join(", ", names)
                    + "; rename it, or pass --skip-unknown-columns");
        }
        return position == null ? SKIPPED : position;
    }

    /** The position of each of a file's columns, which is negative if it is skipped or has no name. */
    int[] positionsOf(List<String> header) {
        Set<Integer> seen = new HashSet<>();
        int[] found = new int[header.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = StringUtils.isBlank(header.get(i)) ? UNNAMED : positionOf(header.get(i));
            if (found[i] >= 0 && !seen.add(found[i])) {
                throw twice(header.get(i));
            }
        }
        return found;
    }

    /** The object's values in the order of the names. */
    @Nullable
    JsonNode[] arrange(JsonNode object) {
        @Nullable JsonNode[] cells = new JsonNode[size()];
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            int position = positionOf(field.getKey());
            if (position == SKIPPED) {
                continue;
            }
            if (cells[position] != null) {
                throw twice(field.getKey());
            }
            cells[position] = field.getValue();
        }
        return cells;
    }

    static LoadException twice(String name) {
        return new LoadException(LoadException.quoted(name) + " is named twice");
    }

    private static String plain(String name) {
        return GAPS.trimAndCollapseFrom(name, '_').toLowerCase(Locale.ROOT);
    }
}

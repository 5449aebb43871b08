package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.mincompute.sql.catalog.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Delimited text. Blank rows, a title above the header and repeats of the header are passed over. */
final class CsvRecords implements FileRecords {
    private final ColumnNames columns;
    private final CsvFields records;
    private final int[] positions;
    private @Nullable String @Nullable [] header;

    /** Without a header, the fields are the {@code written} columns in order. */
    CsvRecords(Utf8File text, ColumnNames columns, List<Column> written, boolean mayHaveHeader) throws IOException {
        this.columns = columns;
        String start = text.start();
        Optional<CsvLayout> named = mayHaveHeader ? CsvLayout.withHeader(start, columns) : Optional.empty();
        // A header of other names would pass for a row only if every column took any text.
        if (named.isEmpty()
                && mayHaveHeader
                && !start.isBlank()
                && written.stream().allMatch(column -> column.type().isText())) {
            throw new LoadException("no header names the columns " + String.join(", ", Column.namesOf(written))
                    + "; add one, or pass --no-header");
        }
        CsvLayout layout = named.orElseGet(() -> CsvLayout.withoutHeader(start, written.size()));
        records = new CsvFields(text.bytes(), layout);
        try {
            positions = named.isPresent()
                    ? readHeader(layout.header())
                    : written.stream()
                            .mapToInt(column -> columns.positionOf(column.name()))
                            .toArray();
        } catch (LoadException e) {
            records.close();
            throw e.at(place());
        }
    }

    @Override
    public @Nullable JsonNode @Nullable [] next() throws IOException {
        @Nullable String[] record;
        do {
            record = records.next();
        } while (record != null && (isBlank(record) || Arrays.equals(record, header)));
        return record == null ? null : cells(record);
    }

    @Override
    public String place() {
        return "line " + records.line() + (header == null ? " (no header was found)" : "");
    }

    @Override
    public void close() {
        records.close();
    }

    private int[] readHeader(int above) throws IOException {
        long widestTitle = 0;
        for (int i = 0; i < above; i++) {
            widestTitle = Math.max(
                    widestTitle,
                    CsvLayout.filled(Objects.requireNonNull(records.next())).count());
        }
        @Nullable String[] names = Objects.requireNonNull(records.next());
        header = names;
        if (widestTitle > 1 && widestTitle >= CsvLayout.filled(names).count()) {
            throw new LoadException("rows stand above this header; move it to the top");
        }
        return columns.positionsOf(
                Arrays.stream(names).map(StringUtils::defaultString).toList());
    }

    /** A lone quoted empty string is a row of a file with one column. */
    private boolean isBlank(@Nullable String[] record) {
        for (String field : record) {
            if (StringUtils.isNotBlank(field) || (positions.length == 1 && "".equals(field))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable JsonNode[] cells(@Nullable String[] record) {
        @Nullable JsonNode[] cells = new JsonNode[columns.size()];
        for (int i = 0; i < Math.max(record.length, positions.length); i++) {
            if (i < Math.min(positions.length, record.length) && positions[i] == ColumnNames.SKIPPED) {
                continue;
            }
            boolean named = i < positions.length && positions[i] != ColumnNames.UNNAMED;
            if (named && i < record.length) {
                String field = record[i];
                cells[positions[i]] =
                        field == null || field.equals("\\N") ? NullNode.getInstance() : TextNode.valueOf(field);
            } else if (named || (i < record.length && StringUtils.isNotBlank(record[i]))) {
                throw new LoadException(
                        record.length == positions.length
                                ? "field " + (i + 1) + " has a value, but no name in the header"
                                : "expected " + positions.length + " fields, found " + record.length);
            }
        }
        return cells;
    }
}

package dev.mincompute.server.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.google.common.primitives.Ints;
import dev.mincompute.server.rows.StoredColumn;
import dev.mincompute.sql.catalog.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Delimited text. Blank rows, a title above the header and repeats of the header are passed over. */
final class CsvRecords implements FileRecords {
    private static final String NULL_TEXT = "\\N";
    private static final byte[] NULL_BYTES = NULL_TEXT.getBytes(UTF_8);

    private final ColumnNames columns;
    private final CsvFields records;
    private final int[] positions;
    private final boolean namesAllFields;
    /** For each of the table's columns, its field; negative if it has none. */
    private final int[] fields;

    private @Nullable String @Nullable [] header;
    private byte[] firstName = {};
    private Cells record = Cells.ofTexts();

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
        namesAllFields = !Ints.contains(positions, ColumnNames.UNNAMED);
        fields = IntStream.range(0, columns.size())
                .map(column -> Ints.indexOf(positions, column))
                .toArray();
    }

    @Override
    public boolean next() throws IOException {
        for (Cells next = records.next(); next != null; next = records.next()) {
            record = next;
            if (!isBlank() && !repeatsHeader()) {
                checkWidth();
                return true;
            }
        }
        return false;
    }

    @Override
    public @Nullable JsonNode cell(int column) {
        if (fields[column] < 0) {
            return null;
        }
        JsonNode field = record.get(fields[column]);
        return field == null || field.textValue().equals(NULL_TEXT) ? NullNode.getInstance() : field;
    }

    @Override
    public boolean readPlain(int column, PlainCells reader, StoredColumn target, int row) {
        int field = fields[column];
        return field >= 0 && !record.mayBe(field, NULL_BYTES) && record.readPlain(field, reader, target, row);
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
                    CsvLayout.filled(Objects.requireNonNull(records.next()).texts())
                            .count());
        }
        @Nullable String[] names = Objects.requireNonNull(records.next()).texts();
        header = names;
        firstName = StringUtils.defaultString(names[0]).getBytes(UTF_8);
        if (widestTitle > 1 && widestTitle >= CsvLayout.filled(names).count()) {
            throw new LoadException("rows stand above this header; move it to the top");
        }
        return columns.positionsOf(
                Arrays.stream(names).map(StringUtils::defaultString).toList());
    }

    /** A lone quoted empty string is a row of a file with one column. */
    private boolean isBlank() {
        for (int field = 0; field < record.size(); field++) {
            if (!record.isBlank(field) || (positions.length == 1 && "".equals(record.text(field)))) {
                return false;
            }
        }
        return true;
    }

    private boolean repeatsHeader() {
        return header != null && record.mayBe(0, firstName) && Arrays.equals(record.texts(), header);
    }

    private void checkWidth() {
        int width = record.size();
        if (namesAllFields && width == positions.length) {
            return;
        }
        for (int i = 0; i < Math.max(width, positions.length); i++) {
            boolean named = i < positions.length && positions[i] != ColumnNames.UNNAMED;
            if (named ? i >= width : i < width && !record.isBlank(i)) {
                throw new LoadException(
                        width == positions.length
                                ? "field " + (i + 1) + " has a value, but no name in the header"
                                : "expected " + positions.length + " fields, found " + width);
            }
        }
    }
}

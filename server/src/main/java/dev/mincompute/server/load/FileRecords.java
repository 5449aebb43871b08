package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mincompute.server.rows.StoredColumn;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of a file. Whatever the format, a cell is a JSON value. */
interface FileRecords extends Closeable {
    /** Moves to the next record; false after the last. */
    boolean next() throws IOException;

    /** The record's cell for one of the table's columns; null if the file has none. */
    @Nullable
    JsonNode cell(int column);

    /** Has the reader try that cell, if it stands in the file as bytes of text, and tells whether it was stored. */
    default boolean readPlain(int column, PlainCells reader, StoredColumn target, int row) {
        return false;
    }

    /** Where the record stands in the file. */
    String place();
}

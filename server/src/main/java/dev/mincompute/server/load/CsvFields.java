package dev.mincompute.server.load;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Splits delimited text into fields. Other threads cut the regular lines at their delimiters, several times faster than
 * a parser reads them. The rest (titles, blank or faulty rows, line breaks in quotes) go to Commons CSV one by one.
 */
final class CsvFields implements AutoCloseable {
    private final CsvLayout layout;
    private final Lines<Cells> lines;
    private final CSVParser irregular;
    private final Iterator<CSVRecord> irregularRecords;
    private long irregularLines;
    private long line = 1;

    CsvFields(InputStream bytes, CsvLayout layout) throws IOException {
        this.layout = layout;
        lines = new Lines<>(bytes, this::readRegular);
        irregular = CSVParser.parse(new LineByLine(), layout.format());
        irregularRecords = irregular.iterator();
    }

    /** The line on which the last record began. */
    long line() {
        return line;
    }

    /** An empty field is missing unless it is quoted. Null after the last record. */
    @Nullable
    Cells next() throws IOException {
        // To tell CR from CRLF, the parser looks into the next line, which is then its own to read.
        long held = irregularLines - irregular.getCurrentLineNumber();
        line = lines.taken() - held + 1;
        Cells regular = held == 0 ? lines.takeRecord() : null;
        return regular == null ? nextIrregular() : regular;
    }

    @Override
    public void close() {
        lines.close();
    }

    private @Nullable Cells nextIrregular() throws IOException {
        try {
            return irregularRecords.hasNext()
                    ? Cells.ofTexts(irregularRecords.next().values())
                    : null;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new LoadException("a quoted field is not closed, or holds a quote that is not doubled");
            }
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private void readRegular(LineBlock block, ObjIntConsumer<Cells> found) {
        if (layout.format().getIgnoreSurroundingSpaces()) {
            return;
        }
        byte delimiter = (byte) layout.format().getDelimiterString().charAt(0);
        for (int index = 0; index < block.lineCount(); index++) {
            Cells fields = new Cells(block.bytes(), layout.width());
            if (cut(block.bytes(), block.start(index), block.endOfText(index), delimiter, fields)) {
                found.accept(fields, index);
            }
        }
    }

    /** Tells whether the line is regular: it has so many fields, and nothing follows a closing quote. */
    private static boolean cut(byte[] bytes, int start, int end, byte delimiter, Cells fields) {
        int at = start;
        for (int field = 0; field < fields.size() && at <= end; field++) {
            boolean quoted = at < end && bytes[at] == '"';
            int first = quoted ? at + 1 : at;
            int last = quoted ? closingQuote(bytes, first, end) : find(bytes, first, end, delimiter);
            if (quoted && find(bytes, first, last, (byte) '"') < last) {
                String text = new String(bytes, first, last - first, StandardCharsets.UTF_8);
                fields.set(field, TextNode.valueOf(text.replace("\"\"", "\"")));
            } else if (quoted || first < last) {
                fields.setText(field, first, last);
            }
            at = quoted ? last + 1 : last;
            if (at >= end || bytes[at] != delimiter) {
                return at == end && field == fields.size() - 1 && start < end;
            }
            at++;
        }
        return false;
    }

    private static int closingQuote(byte[] bytes, int start, int end) {
        int at = find(bytes, start, end, (byte) '"');
        while (at + 1 < end && bytes[at + 1] == '"') {
            at = find(bytes, at + 2, end, (byte) '"');
        }
        return at;
    }

    private static int find(byte[] bytes, int start, int end, byte wanted) {
        int at = start;
        while (at < end && bytes[at] != wanted) {
            at++;
        }
        return at;
    }

    /** Hands over no more than a line at a time, so that the parser takes only the lines that it needs. */
    private final class LineByLine extends Reader {
        private CharBuffer text = CharBuffer.allocate(0);

        @Override
        public int read(char[] target, int offset, int length) throws IOException {
            if (!text.hasRemaining()) {
                String next = lines.takeText();
                if (next == null) {
                    return -1;
                }
                irregularLines++;
                text = CharBuffer.wrap(next);
            }
            int count = Math.min(length, text.remaining());
            text.get(target, offset, count);
            return count;
        }

        @Override
        public void close() {}
    }
}

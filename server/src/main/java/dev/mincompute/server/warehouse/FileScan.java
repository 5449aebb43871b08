package dev.mincompute.server.warehouse;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;

/** The rows that one of the {@link FileReaders} finds in some bytes. */
public final class FileScan implements Closeable {
    private static final int BATCH_ROWS = 8192;

    /** Columns of few distinct values compress far better than rows do. */
    private static final int MAX_RATIO = 1000;

    private static final long FREE_BYTES = 4L << 30;

    private final Closer opened = Closer.create();
    private final ArrowReader reader;
    private final long fileBytes;
    private long plainBytes;

    /** The file holds far more than its size suggests. */
    public static final class TooLarge extends IOException {
        TooLarge() {
            super("the file decompresses to more than " + (FREE_BYTES >> 30) + " GB and more than " + MAX_RATIO
                    + " times its size; load it in parts");
        }
    }

    /** The reader cannot make sense of the bytes. */
    public static final class Unreadable extends IOException {
        Unreadable(Exception cause) {
            super(cause);
        }
    }

    /**
     * The readers take only files, so the bytes go to a temporary one, whose path is the call's parameter.
     *
     * @param sizeQuery likewise, finds the plain size that a compressed file declares
     */
    FileScan(FileReaders readers, InputStream bytes, String call, String sizeQuery) throws IOException {
        Path copy = Files.createTempFile("mincompute-", ".load");
        opened.register(() -> Files.delete(copy));
        try {
            fileBytes = MoreFiles.asByteSink(copy).writeFrom(bytes);
            checkSize(declaredBytes(readers, sizeQuery, copy));
            reader = query(readers, call, copy);
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }

    /** The columns of some more rows, good until the next call; none at the end. */
    public List<FieldVector> nextBatch() throws IOException {
        List<FieldVector> batch;
        try {
            batch = reader.loadNextBatch() ? reader.getVectorSchemaRoot().getFieldVectors() : List.of();
        } catch (IOException e) {
            throw new Unreadable(e);
        }
        // The declared size has each value of a dictionary only once.
        plainBytes += batch.stream().mapToLong(FieldVector::getBufferSize).sum();
        checkSize(plainBytes);
        return batch;
    }

    @Override
    public void close() throws IOException {
        opened.close();
    }

    private void checkSize(long plain) throws TooLarge {
        if (plain > Math.max(FREE_BYTES, MAX_RATIO * fileBytes)) {
            throw new TooLarge();
        }
    }

    private static long declaredBytes(FileReaders readers, String sizeQuery, Path file) throws Unreadable {
        try (Connection connection = readers.connect();
                PreparedStatement select = connection.prepareStatement(sizeQuery)) {
            select.setString(1, file.toString());
            try (ResultSet size = select.executeQuery()) {
                return size.next() ? size.getLong(1) : 0;
            }
        } catch (SQLException e) {
            throw new Unreadable(e);
        }
    }

    private ArrowReader query(FileReaders readers, String call, Path file) throws Unreadable {
        try {
            BufferAllocator allocator = closing(new RootAllocator());
            PreparedStatement select = closing(closing(readers.connect()).prepareStatement("FROM " + call));
            select.setString(1, file.toString());
            DuckDBResultSet rows = closing((DuckDBResultSet) select.executeQuery());
            return closing((ArrowReader) rows.arrowExportStream(allocator, BATCH_ROWS));
        } catch (SQLException e) {
            throw new Unreadable(e);
        }
    }

    private <T extends AutoCloseable> T closing(T resource) {
        opened.register(() -> AutoCloseables.closeNoChecked(resource));
        return resource;
    }
}

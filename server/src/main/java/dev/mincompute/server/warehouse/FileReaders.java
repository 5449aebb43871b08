package dev.mincompute.server.warehouse;

import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.apache.arrow.util.AutoCloseables;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** DuckDB's readers, in an instance of their own, since the warehouse's can reach no file. It opens on first use. */
public final class FileReaders implements AutoCloseable {
    private @Nullable DuckDBConnection root;

    public FileScan parquet(InputStream bytes) throws IOException {
        return new FileScan(this, bytes, "read_parquet(?, hive_partitioning = false)", """
                SELECT CAST(least(coalesce(sum(greatest(total_uncompressed_size, num_values, 0)), 0), 1e18) AS BIGINT)
                FROM parquet_metadata(?)""");
    }

    synchronized Connection connect() throws SQLException {
        if (root == null) {
            Properties options = new Properties();
            options.setProperty("autoinstall_known_extensions", "false");
            options.setProperty("autoload_known_extensions", "false");
            options.setProperty("enable_external_file_cache", "false");
            // Each reading has a thread of its own, which would spin while one of DuckDB's did its work.
            options.setProperty("threads", "1");
            options.setProperty("async_threads", "0");
            // A file must not be decoded whole before its batches have been weighed.
            options.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
            root = (DuckDBConnection) Objects.requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:", options));
        }
        return root.duplicate();
    }

    @Override
    public synchronized void close() {
        AutoCloseables.closeNoChecked(root);
    }
}

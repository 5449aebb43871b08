package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.mincompute.sql.duckdb.DuckLiterals;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** The one DuckDB instance that holds every project. SQL in it reaches neither files nor the network. */
final class Database implements AutoCloseable {
    /** The database of stores and the catalog: in memory, or the file in the data folder. */
    static final String KEPT = "kept";

    /** A second database, always in memory, for query results and other rows that need not survive a restart. */
    static final String SCRATCH = "scratch";

    /** DuckDB's own default of 80% and the JVM's of 25% would together have the system kill the server. */
    private static final String DEFAULT_MEMORY = "50%";

    private static final int MOST_IDLE_CONNECTIONS = 4;

    private final DuckDBConnection root;
    private final BlockingDeque<DuckDBConnection> idle = new LinkedBlockingDeque<>(MOST_IDLE_CONNECTIONS);
    private final @Nullable DataFolder folder;
    private final Checkpoints checkpoints;
    private final Supplier<BufferAllocator> allocator = Suppliers.memoize(RootAllocator::new);
    private final CallbackRegistry callbacks = new CallbackRegistry(this);
    private final Supplier<StoreBounds> bounds = Suppliers.memoize(StoreBounds::new);
    private final MemoryRivals memoryRivals = new MemoryRivals(Duration.ofMinutes(1));
    private final AtomicLong scratchNames = new AtomicLong();
    private boolean closed;

    Database(@Nullable Path dataFolder, long memoryMegabytes) {
        folder = dataFolder == null ? null : new DataFolder(dataFolder);
        checkpoints = new Checkpoints(this, folder);
        // DuckDB makes the spill folder only when it needs it, and removes it afterwards.
        Path spillFolder = folder == null
                ? Path.of(System.getProperty("java.io.tmpdir"), "mincompute-" + UUID.randomUUID())
                : folder.spill();
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("temp_directory", spillFolder.toString());
        options.setProperty("checkpoint_threshold", Checkpoints.NEVER_BY_ITSELF);
        // It joins one aggregation for each DISTINCT, which is no faster, and takes minutes to plan for 300 of them.
        options.setProperty("disabled_optimizers", "distinct_aggregate_rewrite");
        if (folder == null) {
            // New rows in memory are plain anyway. Compressing those that a checkpoint moves took a third of an upload.
            options.setProperty("force_compression", "uncompressed");
            // There is no disk to read ahead of, and a statement's caller would spin while other threads do so.
            options.setProperty("read_ahead_depth", "0");
        }
        try {
            root = (DuckDBConnection) requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:", options));
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
        String memory = memoryMegabytes == 0 ? DEFAULT_MEMORY : memoryMegabytes + "MiB";
        try {
            run("SET memory_limit = '" + memory + "'; " + attachSql() + "; ATTACH ':memory:' AS " + SCRATCH
                    + "; SET GLOBAL max_expression_depth = 100000; SET enable_external_access = false");
        } catch (SQLException e) {
            close();
            throw folder == null
                    ? EngineErrors.translate(e)
                    : folder.refusal(
                            EngineErrors.isDiskFull(e) ? "is on a full disk." : "has a database that is damaged.", e);
        }
    }

    Session session() {
        return new Session(this, WholeStores.UNKNOWN);
    }

    DuckDBConnection connect() {
        try {
            DuckDBConnection kept = idle.pollFirst();
            return kept == null ? root.duplicate() : kept;
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
    }

    /** Keeps a connection that is as good as new, if there is room. Opening one is a fifth of a small statement in DuckDB. */
    synchronized boolean keep(DuckDBConnection connection) {
        return !closed && idle.offerFirst(connection);
    }

    /** Runs the database's own upkeep, whose errors are not for users. */
    void run(String sql) throws SQLException {
        try (DuckDBConnection connection = root.duplicate();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The file is attached and not opened, so that it can be opened anew without losing the results in memory. */
    String attachSql() {
        return "ATTACH "
                + DuckLiterals.string(
                        folder == null ? ":memory:" : folder.database().toString()) + " AS " + KEPT;
    }

    Checkpoints checkpoints() {
        return checkpoints;
    }

    MemoryRivals memoryRivals() {
        return memoryRivals;
    }

    BufferAllocator allocator() {
        return allocator.get();
    }

    CallbackRegistry callbacks() {
        return callbacks;
    }

    StoreBounds bounds() {
        return bounds.get();
    }

    String newScratchTable() {
        return SCRATCH + ".r" + scratchNames.incrementAndGet();
    }

    @Override
    public synchronized void close() {
        try (DataFolder unlocked = folder) {
            // DuckDB holds its file for as long as any connection is open.
            closed = true;
            for (DuckDBConnection connection; (connection = idle.poll()) != null; ) {
                connection.close();
            }
            root.close();
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
    }
}

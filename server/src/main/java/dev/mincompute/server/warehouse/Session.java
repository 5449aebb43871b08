package dev.mincompute.server.warehouse;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Preconditions;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.rows.ArrowBatch;
import dev.mincompute.server.rows.RowSink;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.Engine;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.StoredTable;
import dev.mincompute.sql.types.Bounds;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** One connection to DuckDB, for one job or request. Only {@link #cancel} may be called from another thread. */
public final class Session implements Engine, AutoCloseable {

    private static final long INTERRUPT_MILLIS = 50;

    private final Database database;
    private final WholeStores wholeStores;
    private @Nullable DuckDBConnection connection;
    private final List<Long> callbacks = new ArrayList<>();
    private volatile @Nullable OfferedBatches lastOffer;
    private boolean closed;
    private boolean committing;
    private volatile boolean callsCodeWithState;

    /** False once the connection may carry a setting, a view, an interrupt or a failed transaction. */
    private volatile boolean isConnectionAsNew = true;

    private final CountDownLatch cancelled = new CountDownLatch(1);

    Session(Database database, WholeStores wholeStores) {
        this.database = database;
        this.wholeStores = wholeStores;
    }

    @Override
    public List<@Nullable Object[]> rows(String duckSql, List<DataType> types) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        try {
            read(duckSql, types, rows::add);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    @Override
    public String call(Callback callback, List<String> argumentSql) {
        long handle = database.callbacks().add(callback.body());
        callbacks.add(handle);
        if (!callback.deterministic()) {
            noteCodeWithState();
        }
        return database.callbacks().functionFor(callback)
                + Stream.concat(Stream.of(Long.toString(handle)), argumentSql.stream())
                        .collect(joining(", ", "(", ")"));
    }

    @Override
    public String scanSql(StoredTable table, List<PartitionKey> partitions, List<Column> columns) {
        return table instanceof Table stored
                ? wholeStores.scanSql(stored.segments(partitions), columns, this)
                : table.scanSql(partitions, columns);
    }

    @Override
    public Map<Column, Bounds> bounds(StoredTable table, List<PartitionKey> partitions, List<Column> columns) {
        return table instanceof Table stored ? database.bounds().of(stored, partitions, columns, this) : Map.of();
    }

    /** No statement runs twice from now on, since a UDF or a seeded {@code rand} would go on from where it had got to. */
    void noteCodeWithState() {
        callsCodeWithState = true;
    }

    /** Stops the statement that is running, and refuses any later one. False if that comes too late for a commit. */
    public synchronized boolean cancel() {
        if (cancelled.getCount() > 0) {
            cancelled.countDown();
            interrupt();
        }
        return !committing;
    }

    /** Refuses a job that has been cancelled. Otherwise its commit stands, whatever {@link #cancel} comes next. */
    public synchronized void beginCommit() {
        checkNotCancelled();
        committing = true;
    }

    /** The job goes on to a further step after its commit. */
    public synchronized void resume() {
        committing = false;
    }

    /** Waits this long, unless it is cancelled. */
    public void pause(Duration time) {
        if (Uninterruptibles.awaitUninterruptibly(cancelled, time)) {
            checkNotCancelled();
        }
    }

    public void checkNotCancelled() {
        if (cancelled.getCount() == 0) {
            throw EngineErrors.translate(new SQLTimeoutException());
        }
    }

    /** Runs statements that return no rows, and gives the number of rows that the last one changed. */
    long execute(String sql) {
        return retrying(() -> update(sql));
    }

    void transaction(List<String> statements) {
        retrying(() -> {
            try {
                return update("BEGIN; " + String.join("; ", statements) + "; COMMIT");
            } catch (SQLException e) {
                rollBack();
                throw e;
            }
        });
    }

    private void rollBack() {
        try {
            update("ROLLBACK");
        } catch (SQLException noneOpen) {
            // A commit that fails has ended its transaction.
        }
    }

    /** Rows of integers and of booleans as 0 or 1, with NULL as 0. Few values come faster this way than as Arrow. */
    List<long[]> numbers(String sql) {
        try (DuckDBResultSet result = retrying(() -> query(sql))) {
            List<long[]> rows = new ArrayList<>();
            while (result.next()) {
                long[] row = new long[result.getMetaData().getColumnCount()];
                for (int i = 0; i < row.length; i++) {
                    Object value = result.getObject(i + 1);
                    row[i] = value instanceof Number number ? number.longValue() : Objects.equals(value, true) ? 1 : 0;
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
    }

    void read(String sql, List<DataType> types, RowSink sink) throws IOException {
        try (DuckDBResultSet result = retrying(() -> query(sql));
                ArrowReader batches = (ArrowReader) result.arrowExportStream(database.allocator(), sink.batchRows())) {
            while (batches.loadNextBatch()) {
                sink.acceptAll(new ArrowBatch(batches.getVectorSchemaRoot(), types));
            }
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
    }

    /** Spares DuckDB a copy of each result. Use {@link #export} then, since a query is open until it has been read. */
    void streamResults() {
        isConnectionAsNew = false;
        execute("SET SESSION " + DuckDBDriver.JDBC_STREAM_RESULTS
                + " = true; SET SESSION streaming_buffer_size = '64MB'");
    }

    /** Shows each batch once, even if the query has to run again. The observer must not wait for anything. */
    void export(String sql, int batchRows, Consumer<VectorSchemaRoot> observer) {
        AtomicInteger shown = new AtomicInteger();
        retrying(() -> {
            try (DuckDBResultSet result = query(sql);
                    ArrowReader batches = (ArrowReader) result.arrowExportStream(database.allocator(), batchRows)) {
                for (int batch = 0; batches.loadNextBatch(); batch++) {
                    if (shown.compareAndSet(batch, batch + 1)) {
                        observer.accept(batches.getVectorSchemaRoot());
                    }
                }
                return shown;
            } catch (IOException e) {
                throw new SQLException(e.getMessage(), e);
            }
        });
    }

    /** Runs a statement that reads the batches once, under the name that it is given. */
    void executeOver(GatheredBatches batches, UnaryOperator<String> sql) {
        database.checkpoints().checkRoom();
        batches.join();
        try (OfferedBatches offered = offer(batches)) {
            execute(sql.apply(OfferedBatches.NAME));
        }
    }

    OfferedBatches offer(GatheredBatches batches) {
        isConnectionAsNew = false;
        OfferedBatches offered = new OfferedBatches(batches, connection());
        lastOffer = offered;
        return offered;
    }

    Database database() {
        return database;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        callbacks.forEach(database.callbacks()::remove);
        try {
            if (connection != null && !(isConnectionAsNew && database.keep(connection))) {
                connection.close();
            }
        } catch (SQLException e) {
            throw EngineErrors.translate(e);
        }
    }

    /** DuckDB forgets an interrupt that arrives just before a statement begins, so it is sent until the job has ended. */
    private synchronized void interrupt() {
        if (closed) {
            return;
        }
        if (connection != null) {
            isConnectionAsNew = false;
            Interrupts.send(connection);
        }
        CompletableFuture.delayedExecutor(INTERRUPT_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
                .execute(this::interrupt);
    }

    interface Attempt<T> {
        T run() throws SQLException;
    }

    /** A statement that fails has changed nothing, so it can run again if it was not at fault. */
    private <T> T retrying(Attempt<T> attempt) {
        for (boolean first = true; ; first = false) {
            try {
                return callsCodeWithState
                        ? database.memoryRivals().runOnce(() -> once(attempt))
                        : database.memoryRivals().run(() -> once(attempt), this::pause);
            } catch (SQLException e) {
                if (!first
                        || callsCodeWithState
                        || !EngineErrors.isClosedFile(e)
                        || !database.checkpoints().awaitReopening()) {
                    throw EngineErrors.translate(e);
                }
            }
        }
    }

    private <T> T once(Attempt<T> attempt) throws SQLException {
        Lock file = database.checkpoints().inUse();
        file.lock();
        try {
            return attempt.run();
        } catch (SQLException e) {
            isConnectionAsNew = false;
            database.checkpoints().noteFailure(e);
            OfferedBatches offered = lastOffer;
            if (offered != null) {
                offered.rewind();
            }
            throw e;
        } finally {
            file.unlock();
        }
    }

    private long update(String sql) throws SQLException {
        try (Statement statement = start()) {
            statement.execute(sql);
            return statement.getLargeUpdateCount();
        }
    }

    /** The driver closes a statement that fails. */
    private DuckDBResultSet query(String sql) throws SQLException {
        Statement statement = start();
        statement.closeOnCompletion();
        return (DuckDBResultSet) statement.executeQuery(sql);
    }

    /** Opened at its first use, which most DDL and most requests never make. */
    private synchronized DuckDBConnection connection() {
        Preconditions.checkState(!closed, "The session is closed");
        if (connection == null) {
            connection = database.connect();
        }
        return connection;
    }

    private Statement start() throws SQLException {
        checkNotCancelled();
        return connection().createStatement();
    }
}

package dev.mincompute.server.warehouse;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.sql.types.DataType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has DuckDB give back the space of deleted rows and empty its log, and keeps the database usable on a full disk.
 *
 * <p>DuckDB's own checkpoints are off. They are part of a commit, and when one fails nobody knows whether that commit
 * lasts.
 */
final class Checkpoints {
    static final String NEVER_BY_ITSELF = "1000TiB";

    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);

    /** Bounds the dead rows that statements pass over, and the log that a start after a crash replays. */
    private static final long CHANGES_BETWEEN = 2000;

    /** Each checkpoint during a large upload compresses its last rows again, so there should be few. */
    private static final long MOST_LOG_BYTES = 256L << 20;

    /** Room for a batch of rows, and for the commits that delete rows. */
    private static final long SPARE_BYTES = 48L << 20;

    private static final long LEAST_FOR_LOG_BYTES = 512L << 10;

    private static final Duration WAIT_AFTER_FAILURE = Duration.ofSeconds(10);

    private static final Duration WAIT_FOR_STATEMENTS = Duration.ofMillis(100);

    private static final Duration WAIT_FOR_REFUSALS = Duration.ofSeconds(1);

    private final Database database;
    private final @Nullable DataFolder folder;
    private final AtomicLong changes = new AtomicLong();
    private final Stopwatch sinceFailure = Stopwatch.createUnstarted();
    private final ReadWriteLock use = new ReentrantReadWriteLock();
    private final Shortage shortage = new Shortage();
    private volatile boolean diskWasFull;
    private boolean detached;

    Checkpoints(Database database, @Nullable DataFolder folder) {
        this.database = database;
        this.folder = folder;
        if (folder != null && folder.logBytes() > 0) {
            // The log of a server that was killed would otherwise grow from crash to crash.
            count(CHANGES_BETWEEN);
        }
    }

    /**
     * Counts small entries of the log. In memory they leave nothing to gain, and a checkpoint would give each column of
     * each small table a whole block.
     */
    void countLogged(long entries) {
        if (folder != null) {
            count(entries);
        }
    }

    /** Counts commits, or what weighs as much. */
    void count(long count) {
        changes.addAndGet(count);
    }

    /** Refuses new rows while there is still room to checkpoint the log. */
    void checkRoom() {
        if (!hasRoom()) {
            diskWasFull = true;
            shortage.note();
            throw EngineErrors.diskFull();
        }
    }

    Shortage shortage() {
        return shortage;
    }

    void noteFailure(SQLException failure) {
        if (EngineErrors.isDiskFull(failure) || EngineErrors.isOutOfMemory(failure)) {
            shortage.note();
        }
        if (EngineErrors.isDiskFull(failure) && !EngineErrors.isClosedFile(failure)) {
            diskWasFull = true;
        }
    }

    /** Waits while the file is being opened anew, and tells whether it is open. */
    synchronized boolean awaitReopening() {
        return !detached;
    }

    /** Held while a statement runs, since the file cannot be opened anew under one. */
    Lock inUse() {
        return use.readLock();
    }

    synchronized void runIfDue() {
        if (detached) {
            reopen();
            return;
        }
        boolean isShortOfRoom = diskWasFull || (changes.get() > 0 && !hasRoom());
        if (isShortOfRoom) {
            shortage.note();
        }
        if (sinceFailure.isRunning() && sinceFailure.elapsed().compareTo(WAIT_AFTER_FAILURE) < 0) {
            return;
        }
        try {
            boolean madeRoom = folder != null && isShortOfRoom && makeRoom(folder);
            if (!madeRoom && isDue()) {
                checkpoint();
            }
        } catch (SQLException e) {
            if (EngineErrors.isClosedFile(e)) {
                LOG.warn("The data folder could not be written, and is opened anew; is its disk full?");
                reopen();
            }
            if (EngineErrors.isClosedFile(e) || EngineErrors.isDiskFull(e)) {
                sinceFailure.reset().start();
            }
            LOG.debug("The checkpoint is put off", e);
        }
    }

    /** The file cannot shrink below its last block in use, so free blocks within it count too, but not for the log. */
    private boolean hasRoom() {
        if (folder == null) {
            return true;
        }
        long free = folder.freeBytes();
        long needed = folder.logBytes() + SPARE_BYTES;
        return free >= needed || (free >= LEAST_FOR_LOG_BYTES && free + freeBytesInFile() >= needed);
    }

    private long freeBytesInFile() {
        String sql = "SELECT free_blocks * block_size FROM pragma_database_size() WHERE database_name = '"
                + Database.KEPT + "'";
        try (Session session = database.session()) {
            return session.rows(sql, List.of(DataType.BIGINT)).stream()
                    .mapToLong(row -> (Long) Objects.requireNonNull(row[0]))
                    .sum();
        }
    }

    private boolean isDue() {
        return changes.get() >= CHANGES_BETWEEN
                || (folder != null && folder.logBytes() > Math.min(MOST_LOG_BYTES, folder.freeBytes() / 4));
    }

    private void checkpoint() throws SQLException {
        long counted = changes.get();
        database.run("CHECKPOINT " + Database.KEPT);
        changes.addAndGet(-counted);
    }

    /**
     * DuckDB counts the blocks that it failed to write as used until the file is opened anew, and it shortens the file
     * only at a checkpoint that follows a change. False if a statement is in the way.
     */
    private boolean makeRoom(DataFolder full) throws SQLException {
        // A statement that runs could also take the room that the reserve gives.
        if (!Uninterruptibles.tryLockUninterruptibly(use.writeLock(), WAIT_FOR_STATEMENTS)) {
            return false;
        }
        try {
            full.spendReserve();
            checkpoint();
            reopen();
            database.run("CREATE OR REPLACE TABLE " + Database.KEPT + ".changed (nothing INTEGER)");
            checkpoint();
            diskWasFull = false;
            return true;
        } finally {
            full.fillReserve();
            use.writeLock().unlock();
        }
    }

    /** DuckDB refuses a file whose checkpoint has failed. Its log still has every commit. */
    private void reopen() {
        detached = true;
        // Even a statement that is about to be refused holds the old file. A long one may not be using it at all.
        boolean locked = Uninterruptibles.tryLockUninterruptibly(use.writeLock(), WAIT_FOR_REFUSALS);
        try {
            database.run("DETACH DATABASE IF EXISTS " + Database.KEPT + "; " + database.attachSql());
            detached = false;
        } catch (SQLException e) {
            LOG.warn("The data folder could not be opened anew, which is tried again", e);
        } finally {
            if (locked) {
                use.writeLock().unlock();
            }
        }
    }
}

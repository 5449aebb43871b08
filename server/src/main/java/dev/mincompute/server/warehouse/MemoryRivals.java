package dev.mincompute.server.warehouse;

import com.google.common.base.Stopwatch;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * All statements share one allowance of memory, so the one that finds it used up need not be the one at fault. A
 * statement that runs out beside others gets a second attempt once those have ended, or have outlasted its patience.
 */
final class MemoryRivals {
    private static final Duration POLL = Duration.ofMillis(10);

    private final Duration longestWait;
    private final Set<Long> running = ConcurrentHashMap.newKeySet();
    private final AtomicLong started = new AtomicLong();

    /** Second attempts take turns, or two statements that failed together would do so again. */
    private final Lock turn = new ReentrantLock();

    MemoryRivals(Duration longestWait) {
        this.longestWait = longestWait;
    }

    /** For a statement that gets no second attempt. Others may still wait for it. */
    <T> T runOnce(Session.Attempt<T> statement) throws SQLException {
        return runAs(started.incrementAndGet(), statement);
    }

    <T> T run(Session.Attempt<T> statement, Consumer<Duration> pause) throws SQLException {
        long number = started.incrementAndGet();
        boolean beganAlone = running.isEmpty();
        try {
            return runAs(number, statement);
        } catch (SQLException e) {
            boolean ranAlone = beganAlone && started.get() == number;
            if (!EngineErrors.isOutOfMemory(e) || ranAlone) {
                throw e;
            }
        }
        boolean hasTurn = awaitTurn(pause);
        try {
            return runOnce(statement);
        } finally {
            if (hasTurn) {
                turn.unlock();
            }
        }
    }

    private boolean awaitTurn(Consumer<Duration> pause) {
        Set<Long> rivals = Set.copyOf(running);
        Stopwatch waited = Stopwatch.createStarted();
        while (waited.elapsed().compareTo(longestWait) < 0) {
            if (Collections.disjoint(running, rivals) && turn.tryLock()) {
                return true;
            }
            pause.accept(POLL);
        }
        return false;
    }

    private <T> T runAs(long number, Session.Attempt<T> statement) throws SQLException {
        running.add(number);
        try {
            return statement.run();
        } finally {
            running.remove(number);
        }
    }
}

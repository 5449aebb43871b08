package dev.mincompute.server.rows;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Work that goes on beside the request that it belongs to. */
public final class Background {
    private Background() {}

    public static <T> Future<T> start(String name, Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task, name).start();
        return task;
    }

    /** Waits for work whose outcome no longer matters. */
    public static void awaitEnd(Future<?> work) {
        try {
            Uninterruptibles.getUninterruptibly(work);
        } catch (ExecutionException unwanted) {
            // The caller has a failure of its own to report.
        }
    }

    /** Waits for the work, and fails as it did. */
    public static <T> T await(Future<T> work) throws IOException {
        try {
            return Uninterruptibles.getUninterruptibly(work);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            Throwables.throwIfUnchecked(cause);
            Throwables.throwIfInstanceOf(cause, IOException.class);
            throw new IOException(e);
        }
    }
}

package dev.mincompute.server.jobs;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.udf.WorkerLog;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Session;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.settings.Limit;
import dev.mincompute.sql.settings.LimitException;
import dev.mincompute.sql.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One task of a {@link Job}, from its submission to its outcome. */
public final class Instance {
    /** Well below the shortest timeout of any client. */
    private static final long LONGEST_HOLD_MILLIS = 20_000;

    private final Project project;
    private final String id;
    private final TaskRequest task;
    private final Duration hold;
    private final Instant start;
    private final Price price;
    private final Settings settings;
    private final boolean answeredAtOnce;
    private final CompletableFuture<End> end = new CompletableFuture<>();
    private final WorkerLog log = new WorkerLog();
    private @Nullable Session session;
    private @Nullable Outcome aborted;

    public record End(Instant time, Outcome outcome) {}

    Instance(Project project, String id, TaskRequest task, Instant start, boolean answeredAtOnce, Settings settings) {
        this.price = Price.of(settings);
        this.settings = settings;
        this.project = project;
        this.id = id;
        this.task = task;
        this.hold = Duration.ofMillis(
                Math.min(settings.number("mincompute.status.hold.ms", LONGEST_HOLD_MILLIS), LONGEST_HOLD_MILLIS));
        this.start = start;
        this.answeredAtOnce = answeredAtOnce;
    }

    public String id() {
        return id;
    }

    public TaskRequest task() {
        return task;
    }

    public Instant start() {
        return start;
    }

    public WorkerLog log() {
        return log;
    }

    public Price price() {
        return price;
    }

    /** Whether the service would answer the submit with the result. */
    public boolean isAnsweredAtOnce() {
        return answeredAtOnce;
    }

    /** Nothing while the job is running. */
    public Optional<End> end() {
        return end.isDone() ? Optional.of(end.join()) : Optional.empty();
    }

    /** Waits for the end, for as long as a request for the status may be held. */
    public Optional<End> hold() {
        try {
            return Optional.of(Uninterruptibles.getUninterruptibly(end, hold));
        } catch (TimeoutException stillRunning) {
            return Optional.empty();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Waits for the end, however long that takes. */
    public Outcome outcome() {
        return end.join().outcome();
    }

    /**
     * Cancels the task at once, though DuckDB may go on computing for a while. One that has begun to commit ends by
     * itself, a moment later.
     */
    public synchronized void stop() {
        abort(cancelled());
    }

    Outcome cancelled() {
        return Outcome.of(Outcome.Status.CANCELLED, RuntimeErrors.cancelled(id));
    }

    synchronized void runsIn(Session running) {
        if (aborted == null) {
            session = running;
        } else {
            running.cancel();
        }
    }

    synchronized void endIfOverdue() {
        if (session == null || aborted != null) {
            return;
        }
        long hours = settings.valueOf(Limit.JOB_HOURS);
        if (project.now().isAfter(start.plus(Duration.ofHours(hours)))) {
            LimitException overrun = Limit.JOB_HOURS.refusal(RuntimeErrors.internal("the job ran for more than " + hours
                    + " hours on the project's clock (" + Limit.JOB_HOURS.settingKey() + ")"));
            project.recordRefusal(overrun);
            abort(Outcome.of(Outcome.Status.FAILED, overrun));
        }
    }

    /** The first outcome stands. A task that was cut short fails for that reason, whatever error it then met. */
    synchronized void finish(Outcome outcome) {
        session = null;
        boolean cutShort = aborted != null && outcome.status() != Outcome.Status.SUCCESS;
        end.complete(new End(project.now(), cutShort ? requireNonNull(aborted) : outcome));
    }

    private void abort(Outcome outcome) {
        if (aborted == null) {
            aborted = outcome;
        }
        if (session == null || session.cancel()) {
            finish(outcome);
        }
    }

    /** Stops the job and frees its result. */
    void discard() {
        stop();
        Future<?> unused =
                end.thenAccept(ended -> Optional.ofNullable(ended.outcome().result())
                        .ifPresent(result -> result.rows().close()));
    }
}

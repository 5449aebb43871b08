package dev.mincompute.server.jobs;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Ints;
import com.google.common.util.concurrent.MoreExecutors;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.fault.Faults;
import dev.mincompute.server.jobs.informationschema.InformationSchema;
import dev.mincompute.server.quota.Quotas;
import dev.mincompute.server.quota.Ticket;
import dev.mincompute.server.udf.Caller;
import dev.mincompute.server.udf.Workers;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.settings.LimitException;
import dev.mincompute.sql.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs jobs, and remembers each project's most recent ones. */
public final class Instances implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Instances.class);
    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("yyyyMMddHHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Parsing, binding and DuckDB all recurse as deep as the statement nests. Pages that are not used cost nothing. */
    private static final long STACK_BYTES = 256L << 20;

    /** Long enough for a commit. A job that DuckDB does not let go of by then can no longer change anything. */
    private static final Duration WAIT_FOR_STOPPED_JOBS = Duration.ofSeconds(4);

    private final Warehouse warehouse;
    private final Workers userCode = new Workers();
    private final Quotas quotas;
    private final Faults faults;
    private final RecentJobs recent;
    private final ExecutorService workers = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(null, work, "job", STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    });

    private final RecentPlans plans = new RecentPlans(workers);

    public Instances(Warehouse warehouse, Quotas quotas, Faults faults) {
        this(warehouse, quotas, faults, RecentJobs.Bounds.DEFAULT);
    }

    Instances(Warehouse warehouse, Quotas quotas, Faults faults, RecentJobs.Bounds bounds) {
        this.recent = new RecentJobs(bounds);
        this.warehouse = warehouse;
        this.quotas = quotas;
        this.faults = faults;
    }

    public RecentPlans plans() {
        return plans;
    }

    /** Starts a job of this one task. */
    public Instance submit(Project project, TaskRequest task, String source) {
        return submit(project, JobRequest.of(task, source, JobRequest.Mode.OFFLINE))
                .last();
    }

    /** Starts the job and returns once it has parsed. A job that does not parse is refused and leaves no instance. */
    public Job submit(Project project, JobRequest request) {
        TaskRequest first = request.tasks().get(0);
        if (request.tasks().size() == 1 && first.type().equals(TaskRequest.SESSION)) {
            Instant start = project.now();
            Instance session = new Instance(
                    project,
                    newId(start, request),
                    first,
                    start,
                    false,
                    project.state().settings());
            Job job = recent.add(project, new Job(request, List.of(session)));
            // Clients leave sessions open, so one that is not used is forgotten as an ended job is.
            recent.retire(project, job, List.of());
            return job;
        }
        request.tasks().forEach(TaskRequest::checkRunnable);
        CompletableFuture<Job> accepted = new CompletableFuture<>();
        workers.execute(() -> parseAndRun(project, request, accepted));
        try {
            return accepted.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }

    /** Starts a query under the session's settings and its own, and gives its number in the session. */
    public int submitSubQuery(Project project, Job session, String query, Map<String, String> hints) {
        Map<String, String> settings =
                new Settings(session.last().task().hints()).with(hints).values();
        return session.addSubQuery(
                submit(project, JobRequest.of(TaskRequest.sql(query, settings), "", JobRequest.Mode.SUB_QUERY)));
    }

    public Job subQuery(Project project, Job session, String number) {
        return job(
                project,
                Optional.ofNullable(Ints.tryParse(number))
                        .flatMap(session::subQueryId)
                        .orElseThrow(() -> ApiException.noSuchObject("SubQuery not found: " + number)));
    }

    public Job job(Project project, String id) {
        return recent.find(project, id).orElseThrow(() -> ApiException.noSuchInstance(id));
    }

    /** The job's last task. */
    public Optional<Instance> find(Project project, String id) {
        return recent.find(project, id).map(Job::last);
    }

    /** Oldest first. */
    public List<Job> jobs(Project project) {
        return recent.of(project);
    }

    /** The tasks of all jobs, oldest first. */
    public List<Instance> list(Project project) {
        return jobs(project).stream().flatMap(job -> job.tasks().stream()).toList();
    }

    /** Ends the job, and with a session its queries. */
    public void stop(Project project, Job job) {
        job.subQueryIds().forEach(id -> find(project, id).ifPresent(Instance::stop));
        job.tasks().forEach(Instance::stop);
        if (job.last().end().isPresent()) {
            recent.retire(project, job, List.of());
        }
    }

    /** Ends the jobs that have run for longer than they may. */
    public void endOverdue() {
        warehouse
                .projects()
                .forEach(project -> jobs(project).stream()
                        .filter(job -> !job.isSession())
                        .flatMap(job -> job.tasks().stream())
                        .forEach(Instance::endIfOverdue));
    }

    /** Lets jobs run Java and Python functions. */
    public void allowUserCode() {
        userCode.allow();
    }

    /** Also lets them run TRANSFORM and the code that a script embeds. */
    public void allowEmbeddedCode() {
        userCode.allowEmbedded();
    }

    /** Stops and forgets the project's jobs. */
    public void forget(Project project) {
        recent.forget(project);
    }

    @Override
    public void close() {
        recent.forgetAll();
        userCode.close();
        MoreExecutors.shutdownAndAwaitTermination(workers, WAIT_FOR_STOPPED_JOBS);
    }

    private void parseAndRun(Project project, JobRequest request, CompletableFuture<Job> accepted) {
        Map<Instance, Script> tasks = new LinkedHashMap<>();
        Job job;
        Ticket quotaTime;
        try {
            Instant start = project.now();
            String id = newId(start, request);
            for (TaskRequest task : request.tasks()) {
                Script script = Script.parse(
                        task.query(), project.state().settings().with(task.hints()), project, warehouse.limits());
                if (request.mode() == JobRequest.Mode.SUB_QUERY) {
                    checkSessionTakes(script);
                }
                boolean atOnce = task.type().equals(TaskRequest.SQL) && script.isAnsweredAtOnce();
                tasks.put(new Instance(project, id, task, start, atOnce, script.settings()), script);
            }
            job = recent.add(project, new Job(request, List.copyOf(tasks.keySet())));
            quotaTime = quotas.openJob(project, job.last().isAnsweredAtOnce());
        } catch (RuntimeException | Error e) {
            accepted.completeExceptionally(e);
            return;
        }
        accepted.complete(job);
        List<Outcome> outcomes = new ArrayList<>();
        boolean goesOn = true;
        for (Map.Entry<Instance, Script> task : tasks.entrySet()) {
            Instance instance = task.getKey();
            Outcome outcome = goesOn ? run(project, instance, task.getValue()) : instance.cancelled();
            goesOn = outcome.status() == Outcome.Status.SUCCESS;
            outcomes.add(outcome);
            if (instance.equals(job.last())) {
                quotaTime.succeed();
                recent.retire(project, job, outcomes);
            }
            instance.finish(outcome);
        }
    }

    /** Clients run offline what a session declines, so a write that it ran first would land twice. */
    private static void checkSessionTakes(Script script) {
        if (script.settings().flag("odps.mcqa.disable")) {
            throw new ApiException(400, "InvalidParameter", "ODPS-1850001: MCQA is disabled by odps.mcqa.disable.");
        }
        if (!script.isQuery()) {
            throw new ApiException(400, "InvalidParameter", "ODPS-1850001: Non select query not supported.");
        }
    }

    private Outcome run(Project project, Instance instance, Script script) {
        try (View view = warehouse.view()) {
            script.settings().checkLimits();
            view.include(project);
            instance.runsIn(view.session());
            view.showSystemViews(name ->
                    InformationSchema.view(name, warehouse.projects(), each -> TaskHistory.of(each, list(each))));
            faults.disturbJob(project, instance.task().query(), view.session());
            Caller caller = new Caller(
                    project.name(), script.settings(), instance.task().aliases(), instance.log());
            Supplier<ScriptRun> run = () -> plans.keep(
                    instance,
                    new ScriptRun(warehouse, project, view, script, userCode.serve(view, caller)),
                    script.settings().zone());
            if (instance.task().type().equals(TaskRequest.COST)) {
                Outcome estimate = run.get().estimate();
                if (script.settings().flag(CostCap.CAPS_ESTIMATES)) {
                    CostCap.check(script.settings(), estimate::cost);
                }
                return estimate;
            }
            if (Lineage.isAskedFor(script.settings())) {
                return run.get().lineage();
            }
            CostCap.check(script.settings(), () -> run.get().estimate().cost());
            return run.get().execute();
        } catch (SqlException e) {
            if (e instanceof LimitException refusal) {
                project.recordRefusal(refusal);
            }
            return project.isDropped() ? instance.cancelled() : Outcome.of(Outcome.Status.FAILED, e);
        } catch (ApiException e) {
            return project.isDropped()
                    ? instance.cancelled()
                    : Outcome.of(Outcome.Status.FAILED, new SqlException(requireNonNull(e.getMessage())));
        } catch (OutOfMemoryError | StackOverflowError e) {
            return Outcome.of(Outcome.Status.FAILED, RuntimeErrors.exhausted(e));
        } catch (RuntimeException | Error e) {
            LOG.error("Instance {} failed unexpectedly", instance.id(), e);
            return Outcome.of(Outcome.Status.FAILED, RuntimeErrors.unexpected());
        }
    }

    /** The service does not pad the milliseconds. Clients know a MaxQA job by the suffix. */
    private static String newId(Instant start, JobRequest request) {
        long random = ThreadLocalRandom.current().nextLong(1L << 50, 1L << 56);
        return ID_TIME.format(start) + start.get(ChronoField.MILLI_OF_SECOND) + "g"
                + Long.toString(random, Character.MAX_RADIX) + (request.mode() == JobRequest.Mode.MAXQA ? "_mcqa" : "");
    }
}

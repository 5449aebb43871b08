package dev.mincompute.server.jobs;

import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.RowSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The jobs that clients can still ask for. One that runs is always kept. Of the others, the one that has gone longest
 * without being asked for is forgotten first, and its result with it.
 */
final class RecentJobs {
    /**
     * How much is kept of the jobs that have ended.
     *
     * @param largeBytes the most that the large jobs weigh together
     * @param sparedLarge so many of them stay whatever they weigh, so that each client can fetch its result
     */
    record Bounds(int perProject, int perServer, long largeBytes, int sparedLarge) {
        static final Bounds DEFAULT = new Bounds(2000, 5000, 256L << 20, 32);
    }

    private static final long LARGE_FROM_BYTES = 16L << 10;
    private static final int BYTES_PER_ITEM = 8;

    private final Bounds bounds;
    private final Map<Project, Shelf> shelves = new HashMap<>();
    private final Map<Job, Shelf> idle = byLastUse();
    private final Map<Job, Long> large = byLastUse();
    private long largeBytes;

    private record Shelf(Map<String, Job> byId, Map<Job, Boolean> idle) {}

    RecentJobs(Bounds bounds) {
        this.bounds = bounds;
    }

    /** A project that has been dropped takes no job, which nothing would ever forget. */
    synchronized Job add(Project project, Job job) {
        project.checkNotDropped();
        shelves.computeIfAbsent(project, unused -> new Shelf(new LinkedHashMap<>(), byLastUse()))
                .byId()
                .put(job.id(), job);
        return job;
    }

    /** Lets the job be forgotten from now on, unless a stop has already done so. */
    synchronized void retire(Project project, Job job, List<Outcome> outcomes) {
        Shelf shelf = shelves.get(project);
        if (shelf == null || !shelf.byId().containsKey(job.id()) || idle.containsKey(job)) {
            return;
        }
        shelf.idle().put(job, true);
        idle.put(job, shelf);
        long weight = weight(job, outcomes);
        if (weight >= LARGE_FROM_BYTES) {
            large.put(job, weight);
            largeBytes += weight;
        }
        while (shelf.idle().size() > bounds.perProject()) {
            forgetFirst(shelf.idle());
        }
        while (idle.size() > bounds.perServer()) {
            forgetFirst(idle);
        }
        while (largeBytes > bounds.largeBytes() && large.size() > bounds.sparedLarge()) {
            forgetFirst(large);
        }
    }

    /** Counts as a use. */
    synchronized Optional<Job> find(Project project, String id) {
        Shelf shelf = shelves.get(project);
        Job job = shelf == null ? null : shelf.byId().get(id);
        if (shelf != null && job != null) {
            Stream.of(shelf.idle(), idle, large).forEach(uses -> uses.get(job));
        }
        return Optional.ofNullable(job);
    }

    /** Oldest first. */
    synchronized List<Job> of(Project project) {
        Shelf shelf = shelves.get(project);
        return shelf == null ? List.of() : List.copyOf(shelf.byId().values());
    }

    /** Stops those that run. */
    synchronized void forget(Project project) {
        Shelf shelf = shelves.remove(project);
        if (shelf != null) {
            List.copyOf(shelf.byId().values()).forEach(job -> forget(shelf, job));
        }
    }

    synchronized void forgetAll() {
        List.copyOf(shelves.keySet()).forEach(this::forget);
    }

    private void forgetFirst(Map<Job, ?> byLastUse) {
        Job job = byLastUse.keySet().iterator().next();
        forget(Objects.requireNonNull(idle.get(job)), job);
    }

    private void forget(Shelf shelf, Job job) {
        shelf.byId().remove(job.id());
        shelf.idle().remove(job);
        idle.remove(job);
        largeBytes -= Objects.requireNonNullElse(large.remove(job), 0L);
        job.tasks().forEach(Instance::discard);
    }

    /** An estimate: its texts, the partitions that it read, and the cells or bytes of its result. */
    private static long weight(Job job, List<Outcome> outcomes) {
        long characters = job.request().source().length()
                + job.tasks().stream()
                        .mapToLong(task -> task.task().query().length())
                        .sum();
        long items = 0;
        for (Outcome outcome : outcomes) {
            characters += outcome.text().length();
            items += outcome.cost().scans().stream()
                    .mapToLong(scan -> scan.partitions().size())
                    .sum();
            QueryResult result = outcome.result();
            if (result != null) {
                RowSet rows = result.rows();
                items += Math.max(rows.rowCount() * rows.columns().size(), rows.retainedBytes() / BYTES_PER_ITEM);
            }
        }
        return characters + items * BYTES_PER_ITEM;
    }

    private static <V> Map<Job, V> byLastUse() {
        return new LinkedHashMap<>(16, 0.75f, true);
    }
}

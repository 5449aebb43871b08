package dev.mincompute.server.transfer;

import com.google.common.cache.CacheBuilder;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.settings.Limit;
import dev.mincompute.sql.settings.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sessions of one kind. Clients never close most of them, so they expire by the project's clock. */
public final class Sessions<S extends TransferSession> {
    /** How long an expired session is still told apart from one that never existed. */
    private static final Duration REMEMBERED = Duration.ofHours(1);

    /** What a lifetime without a limit comes to. */
    private static final long MOST_HOURS = 100_000_000;

    /** A suite opens sessions far faster than they expire. Beyond this many, the least recently used one ends. */
    private static final int MOST_KEPT = 5000;

    /** Clients never close a download, so a suite that overwrites and reads a table would keep every version of it. */
    private static final long MOST_RETAINED_BYTES = 1L << 30;

    private static final int SPARED_RETAINING = 32;
    private static final Duration WEIGHING_INTERVAL = Duration.ofSeconds(5);

    private final Map<Key, Entry<S>> entries;
    private final long lifetimeHours;
    private final String kind;
    private final Supplier<ApiException> notFound;

    private record Key(Project project, String id) {}

    private static final class Entry<S> {
        private final Object resource;
        private final S session;
        private volatile Instant expiry;
        private volatile long usedNanos = System.nanoTime();
        private volatile @Nullable Instant foundExpired;

        Entry(Object resource, S session, Instant expiry) {
            this.resource = resource;
            this.session = session;
            this.expiry = expiry;
        }
    }

    /** The kind is the word that messages use, such as upload. */
    public Sessions(Limits limits, String kind, Supplier<ApiException> notFound) {
        this.entries = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(MOST_KEPT)
                .<Key, Entry<S>>removalListener(removal -> {
                    if (removal.wasEvicted()) {
                        Objects.requireNonNull(removal.getValue()).session.close();
                    }
                })
                .build()
                .asMap();
        this.lifetimeHours = Math.min(limits.valueOf(Limit.TUNNEL_SESSION_HOURS), MOST_HOURS);
        this.kind = kind;
        this.notFound = notFound;
    }

    /** The resource is the table or instance that every later request must name too. */
    public S add(Project project, Object resource, Function<String, S> withId) {
        return add(project, resource, lifetimeHours, withId);
    }

    public S add(Project project, Object resource, long hours, Function<String, S> withId) {
        String id = UUID.randomUUID().toString().replace("-", "");
        S session = withId.apply(id);
        entries.put(new Key(project, id), new Entry<>(resource, session, after(project, hours)));
        return session;
    }

    /** A session that clients do not create: it is there whenever it is used. */
    public S standing(Project project, Object resource, String id, Supplier<S> create) {
        Entry<S> entry = entries.compute(
                new Key(project, id),
                (key, old) -> old == null || expire(project, old) != null
                        ? new Entry<>(resource, create.get(), after(project, lifetimeHours))
                        : old);
        entry.expiry = after(project, lifetimeHours);
        return entry.session;
    }

    public S get(Project project, Object resource, String id) {
        Entry<S> entry = live(project, id);
        if (!entry.resource.equals(resource)) {
            throw TunnelErrors.invalidResourceSpec();
        }
        return entry.session;
    }

    /** Starts the session's lifetime anew. */
    public void renew(Project project, String id) {
        live(project, id).expiry = after(project, lifetimeHours);
    }

    public Instant expiry(Project project, String id) {
        return live(project, id).expiry;
    }

    public void expire() {
        entries.forEach((key, entry) -> {
            Project project = key.project();
            Instant since = expire(project, entry);
            if (since != null && (project.isDropped() || since.plus(REMEMBERED).isBefore(project.now()))) {
                entries.remove(key, entry);
            }
        });
    }

    public void forget(Project project) {
        forget((owner, session) -> owner.equals(project));
    }

    void forget(BiPredicate<Project, S> unwanted) {
        entries.forEach((key, entry) -> {
            if (unwanted.test(key.project(), entry.session) && entries.remove(key, entry)) {
                entry.session.close();
            }
        });
    }

    /** For sessions that read. */
    public void boundRetainedRows(Warehouse warehouse) {
        warehouse.repeat(WEIGHING_INTERVAL, () -> shed(MOST_RETAINED_BYTES, SPARED_RETAINING));
    }

    /** Ends the least recently used of the sessions that retain rows, until the others retain no more than this. */
    void shed(long mostBytes, int spared) {
        record Retaining(TransferSession session, long bytes, long usedNanos) {}
        List<Retaining> latestFirst = entries.values().stream()
                .map(entry -> new Retaining(entry.session, entry.session.retainedBytes(), entry.usedNanos))
                .filter(each -> each.bytes() > 0)
                .sorted(Comparator.comparingLong(Retaining::usedNanos).reversed())
                .toList();
        Set<TransferSession> unwanted = new HashSet<>();
        long bytes = 0;
        for (int i = 0; i < latestFirst.size(); i++) {
            bytes += latestFirst.get(i).bytes();
            if (i >= spared && bytes > mostBytes) {
                unwanted.add(latestFirst.get(i).session());
            }
        }
        forget((project, session) -> unwanted.contains(session));
    }

    private Entry<S> live(Project project, String id) {
        Entry<S> entry = entries.get(new Key(project, id));
        if (entry == null) {
            throw notFound.get();
        }
        if (expire(project, entry) != null) {
            throw project.refuse(
                    Limit.TUNNEL_SESSION_HOURS, TunnelErrors.statusConflict("The " + kind + " session is expired"));
        }
        entry.usedNanos = System.nanoTime();
        return entry;
    }

    private Instant after(Project project, long hours) {
        return project.now().plus(Duration.ofHours(Math.min(hours, lifetimeHours)));
    }

    /** Closes the session if its time is up, and tells when that was first noticed. */
    private @Nullable Instant expire(Project project, Entry<S> entry) {
        Instant now = project.now();
        if (entry.foundExpired == null && (project.isDropped() || !now.isBefore(entry.expiry))) {
            entry.foundExpired = now;
            entry.session.close();
        }
        return entry.foundExpired;
    }
}

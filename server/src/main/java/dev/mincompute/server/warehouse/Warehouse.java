package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every project and its data, in memory or in a folder. */
public final class Warehouse implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Warehouse.class);
    private static final Pattern PROJECT_NAME = Pattern.compile("[a-z0-9_-]{1,128}");
    private static final long LEAST_BYTES_FOR_OWN_STORE = 32L << 20;
    private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);
    private static final Duration LIFECYCLE_INTERVAL = Duration.ofMinutes(1);

    private final Options options;
    private final Database database;
    private final Storage storage;
    private final Journal journal;
    private final Map<String, Project> projects = new ConcurrentSkipListMap<>();
    private final Map<Project, FutureTask<?>> seeding = new ConcurrentHashMap<>();
    private volatile Consumer<Project> seed = project -> {};
    private final AtomicLong ids = new AtomicLong();
    private final ScheduledExecutorService housekeeping =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("housekeeping")
                    .setDaemon(true)
                    .build());

    /**
     * How the warehouse is set up.
     *
     * @param dataFolder null to keep everything in memory
     * @param onlyProjects if not empty, no other project exists
     * @param properties laid over the service's defaults in each new project
     * @param memoryMegabytes what rows and queries may take before they spill; 0 for half of the machine's memory
     */
    public record Options(
            @Nullable Path dataFolder,
            Set<String> onlyProjects,
            Map<String, String> properties,
            Limits limits,
            Clock clock,
            long memoryMegabytes) {
        public Options(
                @Nullable Path dataFolder,
                Set<String> onlyProjects,
                Map<String, String> properties,
                Limits limits,
                Clock clock) {
            this(dataFolder, onlyProjects, properties, limits, clock, 0);
        }

        public static Options inMemory() {
            return new Options(null, Set.of(), Map.of(), Limits.SERVICE, Clock.systemUTC());
        }
    }

    public Warehouse(Options options) {
        this.options = options;
        this.database = new Database(options.dataFolder(), options.memoryMegabytes());
        this.storage = new Storage(database);
        this.journal = options.dataFolder() == null ? Journal.NONE : new CatalogTables(database);
    }

    /** Loads what was stored, and starts to reclaim in the background. Each new project is given to {@code seed} first. */
    public Warehouse start(Consumer<Project> seed) {
        this.seed = seed;
        if (options.dataFolder() != null) {
            load();
        }
        reclaimAll();
        repeat(SWEEP_INTERVAL, this::makeRoom);
        repeat(SWEEP_INTERVAL, storage::sweep);
        repeat(SWEEP_INTERVAL, journal::compactIfDue);
        repeat(SWEEP_INTERVAL, database.checkpoints()::runIfDue);
        repeat(LIFECYCLE_INTERVAL, this::reclaimAll);
        return this;
    }

    public Limits limits() {
        return options.limits();
    }

    public List<Project> projects() {
        return projects.values().stream()
                .filter(project -> mayExist(project.name()))
                .toList();
    }

    public Optional<Project> find(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(projects.get(key)).filter(project -> mayExist(key) && !project.isDropped());
    }

    /** The project, which is created if it is allowed to exist. No caller gets it before it has been seeded. */
    public Optional<Project> open(String name) {
        Optional<Project> project = find(name).or(() -> create(name.toLowerCase(Locale.ROOT)));
        project.ifPresent(this::awaitSeed);
        return project;
    }

    /** The same, but it creates none. */
    public Optional<Project> findSeeded(String name) {
        Optional<Project> project = find(name);
        project.ifPresent(this::awaitSeed);
        return project;
    }

    boolean isSeeding(Project project) {
        return seeding.containsKey(project);
    }

    public void drop(Project project) {
        project.drop();
        projects.remove(project.name(), project);
    }

    public View view() {
        return new View(this, storage.lease(), new Session(database, new WholeStores(storage::reservedIds)));
    }

    /** An empty table that is not yet in its project. */
    public Table newTable(TableDefinition definition, Instant now) {
        TreePMap<PartitionKey, Partition> partitions = definition.isPartitioned()
                ? TreePMap.empty()
                : TreePMap.singleton(PartitionKey.NONE, Partition.empty(PartitionKey.NONE, now));
        Store store = new Store(ids.incrementAndGet(), definition.allColumns());
        return new Table(
                ids.incrementAndGet(),
                definition,
                store,
                new Table.Times(now, now, now),
                partitions,
                DeclaredSizes.NONE,
                History.NONE,
                0,
                Stamp.NONE);
    }

    /** The table under a changed definition, not yet in its project. Other columns, or another order, start a new store. */
    public Table redefined(Table table, TableDefinition definition) {
        List<Column> columns = definition.allColumns();
        List<Column> stored = table.store().columns();
        boolean fits = Lists.transform(columns, Column::id).equals(Lists.transform(stored, Column::id))
                && Lists.transform(columns, Column::nullable).equals(Lists.transform(stored, Column::nullable))
                && definition.sharesTypesWith(stored);
        return table.withDefinition(
                definition,
                fits ? table.store() : new Store(ids.incrementAndGet(), columns),
                table.times().lastDdl());
    }

    /**
     * The table as an upload that overwrites a partition should see it. Many rows are replaced in a new store, since a
     * whole store is dropped at no cost, while the checkpoint that frees deleted rows copies the new ones.
     */
    public Table forOverwrite(Table table, PartitionKey partition) {
        boolean isLarge = table.segmentsOf(partition).stream()
                        .mapToLong(Segment::logicalBytes)
                        .sum()
                >= LEAST_BYTES_FOR_OWN_STORE;
        return isLarge && !table.definition().isKeyed()
                ? table.withDefinition(
                        table.definition(),
                        new Store(ids.incrementAndGet(), table.store().columns()),
                        table.times().lastDdl())
                : table;
    }

    /** Lets rows be staged for a table, seen under an open view, after that view has been closed. */
    public Hold keepWritable(Table table) {
        return storage.pin(table.store());
    }

    /** Stages rows that may be slow to arrive, without holding back the reclaim of other rows as a view would. */
    public Staged stage(Table writable, PartitionKey partition, RowSource rows, Settings settings) throws IOException {
        return stage(writable, settings, writer -> writer.write(rows, partition));
    }

    Staged stage(Table writable, Settings settings, SegmentWriter.Writing writing) throws IOException {
        try (Session session = database.session()) {
            return writing.with(new SegmentWriter(storage, session, limits(), writable, settings));
        }
    }

    /** Runs a chore for as long as the warehouse is open. A failure is logged and does not end the schedule. */
    public void repeat(Duration interval, Runnable chore) {
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (SqlException e) {
                LOG.warn("Housekeeping failed, and is tried again: {}", e.getMessage());
            } catch (RuntimeException | OutOfMemoryError e) {
                LOG.warn("Housekeeping failed", e);
            }
        };
        Future<?> unused = housekeeping.scheduleWithFixedDelay(
                guarded, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        MoreExecutors.shutdownAndAwaitTermination(housekeeping, Duration.ofSeconds(10));
        database.close();
    }

    Clock clock() {
        return options.clock();
    }

    Storage storage() {
        return storage;
    }

    boolean isShortOfRoom() {
        return database.checkpoints().shortage().isRecent();
    }

    /** Backups must not keep dropped tables from giving their room back. */
    void makeRoom() {
        if (isShortOfRoom()) {
            projects.values().forEach(Project::giveUpBackups);
        }
    }

    Journal journal() {
        return journal;
    }

    /** A project with a faulty property must keep neither the others from being reclaimed nor the server from starting. */
    private void reclaimAll() {
        for (Project project : projects()) {
            try {
                project.reclaim();
            } catch (SqlException | ApiException e) {
                LOG.warn("Project {} was not reclaimed: {}", project.name(), e.getMessage());
            }
        }
    }

    private boolean mayExist(String name) {
        return options.onlyProjects().isEmpty()
                || options.onlyProjects().stream().anyMatch(name::equalsIgnoreCase);
    }

    private synchronized Optional<Project> create(String name) {
        if (!mayExist(name) || !PROJECT_NAME.matcher(name).matches()) {
            return Optional.empty();
        }
        Map<String, String> properties =
                new Settings(Settings.NEW_PROJECT).with(options.properties()).values();
        ProjectState.Header header = new ProjectState.Header(
                name, clock().instant(), properties, Duration.ZERO, Map.of(), Map.of(), Map.of(), Access.INITIAL);
        return find(name).or(() -> {
            Project project = new Project(this, new ProjectState(header, TreePMap.empty(), Backups.NONE), false);
            seeding.put(project, new FutureTask<>(() -> project.seed(seed), project));
            projects.put(name, project);
            return Optional.of(project);
        });
    }

    /** The first caller runs the seed, and the others wait for it. A project that could not be seeded is dropped. */
    private void awaitSeed(Project project) {
        FutureTask<?> task = seeding.get(project);
        if (task == null) {
            return;
        }
        task.run();
        try {
            Uninterruptibles.getUninterruptibly(task);
        } catch (ExecutionException e) {
            drop(project);
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        } finally {
            seeding.remove(project);
        }
    }

    private void load() {
        try (Session session = database.session()) {
            journal.load().forEach(this::restore);
            ids.accumulateAndGet(storage.highestStoreId(), Math::max);
            storage.clearUnreferenced(session);
        } catch (SqlException | StorageException e) {
            close();
            throw new StorageException(
                    "Cannot open the data folder " + options.dataFolder() + ": " + e.getMessage(), e);
        }
    }

    private void restore(ProjectState state) {
        for (Table table : state.keptTables()) {
            ids.accumulateAndGet(table.id(), Math::max);
        }
        storage.apply(Changes.creating(state, state));
        projects.put(state.header().name(), new Project(this, state, true));
    }
}

package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import dev.mincompute.server.warehouse.CatalogRows.BackupRow;
import dev.mincompute.server.warehouse.CatalogRows.PageRow;
import dev.mincompute.server.warehouse.CatalogRows.PartitionRow;
import dev.mincompute.server.warehouse.CatalogRows.ResourceRow;
import dev.mincompute.server.warehouse.CatalogRows.TableRow;
import dev.mincompute.server.warehouse.CatalogRows.VersionRow;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.pcollections.TreePMap;

/** The catalog as JSON rows in the database that also holds the data, so that one file is always consistent. */
final class CatalogTables implements Journal {
    static final String TABLE = Database.KEPT + ".catalog_rows";

    /** A row's key starts with its kind. */
    private static final Map<Class<?>, String> KINDS = Map.of(
            ProjectState.Header.class,
            "project",
            ResourceRow.class,
            "resource",
            Store.class,
            "store",
            TableRow.class,
            "table",
            VersionRow.class,
            "version",
            PartitionRow.class,
            "partition",
            PageRow.class,
            "page",
            BackupRow.class,
            "backup");

    private static final ObjectMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .addModule(new JavaTimeModule())
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .build();

    private static final long FEWEST_COMMITS_BETWEEN_COMPACTIONS = 2000;

    private final Database database;
    private final ReadWriteLock compaction = new ReentrantReadWriteLock();
    private final AtomicLong commitsToCompaction = new AtomicLong(FEWEST_COMMITS_BETWEEN_COMPACTIONS);
    private final Set<String> storedProjects = ConcurrentHashMap.newKeySet();

    CatalogTables(Database database) {
        this.database = database;
    }

    static String kindOf(Class<?> form) {
        return requireNonNull(KINDS.get(form));
    }

    @Override
    public List<ProjectState> load() {
        try (Session session = database.session()) {
            session.execute("CREATE TABLE IF NOT EXISTS " + TABLE + " (owner VARCHAR, key VARCHAR, body VARCHAR)");
            Multimap<String, Table> tables =
                    Multimaps.index(readTables(session), table -> table.name().project());
            Multimap<String, Resource> resources = Multimaps.index(
                    Lists.transform(read(session, ResourceRow.class), ResourceRow::resource),
                    resource -> resource.name().project());
            Multimap<String, Backup> backups = Multimaps.index(
                    Lists.transform(read(session, BackupRow.class), BackupRow::backup),
                    backup -> backup.earlier().name().project());
            List<ProjectState.Header> headers = read(session, ProjectState.Header.class);
            headers.forEach(header -> storedProjects.add(header.name()));
            return headers.stream()
                    .map(header -> new ProjectState(
                            header.withResources(Maps.uniqueIndex(
                                    resources.get(header.name()),
                                    resource -> resource.name().key())),
                            TreePMap.from(Maps.uniqueIndex(
                                    tables.get(header.name()), table -> ProjectState.keyOf(table.name()))),
                            new Backups(ImmutableList.sortedCopyOf(
                                    Comparator.comparingLong(Backup::number), backups.get(header.name())))))
                    .toList();
        }
    }

    @Override
    public void record(Changes changes) {
        if (changes.tables().isEmpty()
                && changes.after() != null
                && changes.removedBackups().isEmpty()
                && changes.addedBackups().isEmpty()
                && changes.after().header().equals(changes.before().header())) {
            return;
        }
        String project = changes.before().header().name();
        List<String> statements =
                new CatalogUpdate(changes, storedProjects.contains(project)).statements(CatalogTables::json);
        compaction.readLock().lock();
        try (Session session = database.session()) {
            session.transaction(statements);
        } finally {
            compaction.readLock().unlock();
        }
        commitsToCompaction.decrementAndGet();
        database.checkpoints().count(1);
        if (changes.after() == null) {
            storedProjects.remove(project);
        } else {
            storedProjects.add(project);
        }
    }

    @Override
    public void compactIfDue() {
        if (commitsToCompaction.get() <= 0) {
            compact();
        }
    }

    /** DuckDB keeps deleted rows until it has a whole row group of them, which for the catalog is over 100 MB. */
    void compact() {
        commitsToCompaction.set(FEWEST_COMMITS_BETWEEN_COMPACTIONS);
        database.checkpoints().checkRoom();
        compaction.writeLock().lock();
        try (Session session = database.session()) {
            // A larger catalog takes longer to copy, so it waits longer.
            commitsToCompaction.addAndGet(session.execute("CREATE OR REPLACE TABLE " + TABLE + " AS FROM " + TABLE));
        } finally {
            compaction.writeLock().unlock();
        }
    }

    private static List<Table> readTables(Session session) {
        Map<Long, Store> stores = new HashMap<>();
        read(session, Store.class).forEach(store -> stores.put(store.id(), store));
        Multimap<Map.Entry<Long, PartitionKey>, PageRow> pages =
                Multimaps.index(read(session, PageRow.class), page -> Map.entry(page.table(), page.key()));
        Multimap<Long, Partition> partitions = ArrayListMultimap.create();
        for (PartitionRow row : read(session, PartitionRow.class)) {
            partitions.put(row.table(), row.partition(pages.get(Map.entry(row.table(), row.key())), stores));
        }
        Multimap<Long, VersionRow> versions = Multimaps.index(read(session, VersionRow.class), VersionRow::table);
        return read(session, TableRow.class).stream()
                .map(row -> row.table(
                        partitions.get(row.id()),
                        versions.get(row.id()).stream().map(VersionRow::commit),
                        stores))
                .toList();
    }

    private static <T> List<T> read(Session session, Class<T> form) {
        List<T> values = new ArrayList<>();
        String sql = "SELECT body FROM " + TABLE + " WHERE starts_with(key, '" + kindOf(form) + "/')";
        try {
            session.read(
                    sql, List.of(DataType.STRING), row -> values.add(JSON.readValue(String.valueOf(row[0]), form)));
        } catch (IOException e) {
            throw new StorageException("The catalog in the data folder is damaged.", e);
        }
        return values;
    }

    private static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

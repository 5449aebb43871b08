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
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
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
import dev.mincompute.sql.duckdb.DuckLiterals;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.pcollections.TreePMap;

/**
 * The catalog as JSON rows in the database that also holds the data, so that one file is always consistent. A commit
 * only appends, which takes one statement. Of the rows with one owner and key the last counts; an empty body removes
 * the key, and an empty key all that its owner had.
 */
final class CatalogTables implements Journal {
    static final String TABLE = Database.KEPT + ".catalog_rows";

    /** A row's key starts with its kind. */
    private static final ImmutableBiMap<Class<?>, String> KINDS = ImmutableBiMap.of(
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

    private static final String CURRENT_ROWS =
            TABLE + " WHERE body <> '' AND rowid IN (SELECT last FROM (SELECT owner, key,"
                    + " max(rowid) AS last FROM " + TABLE + " GROUP BY owner, key)"
                    + " QUALIFY last > max(CASE WHEN key = '' THEN last ELSE -1 END) OVER (PARTITION BY owner))";

    private static final long FEWEST_ROWS_BETWEEN_COMPACTIONS = 8000;

    private final Database database;
    private final ReadWriteLock compaction = new ReentrantReadWriteLock();
    private final AtomicLong rowsToCompaction = new AtomicLong(FEWEST_ROWS_BETWEEN_COMPACTIONS);
    private final Set<String> storedProjects = ConcurrentHashMap.newKeySet();

    private record Rows(ListMultimap<Class<?>, Object> byForm) {
        <T> List<T> of(Class<T> form) {
            return Lists.transform(byForm.get(form), form::cast);
        }
    }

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
            Rows rows = read(session);
            // Many short runs must come to a compaction too.
            long stored = session.numbers("SELECT count(*) FROM " + TABLE).get(0)[0];
            rowsToCompaction.addAndGet(2L * rows.byForm().size() - stored);
            Multimap<String, Table> tables =
                    Multimaps.index(tablesOf(rows), table -> table.name().project());
            Multimap<String, Resource> resources = Multimaps.index(
                    Lists.transform(rows.of(ResourceRow.class), ResourceRow::resource),
                    resource -> resource.name().project());
            Multimap<String, Backup> backups = Multimaps.index(
                    Lists.transform(rows.of(BackupRow.class), BackupRow::backup),
                    backup -> backup.earlier().name().project());
            List<ProjectState.Header> headers = rows.of(ProjectState.Header.class);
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
        List<CatalogUpdate.Row> rows =
                new CatalogUpdate(changes, storedProjects.contains(project)).rows(CatalogTables::json);
        if (rows.isEmpty()) {
            return;
        }
        compaction.readLock().lock();
        try (Session session = database.session()) {
            session.execute("INSERT INTO " + TABLE + " SELECT " + lines(rows, CatalogUpdate.Row::owner) + ", "
                    + lines(rows, CatalogUpdate.Row::key) + ", " + lines(rows, CatalogUpdate.Row::body));
        } finally {
            compaction.readLock().unlock();
        }
        rowsToCompaction.addAndGet(-rows.size());
        database.checkpoints().count(1);
        if (changes.after() == null) {
            storedProjects.remove(project);
        } else {
            storedProjects.add(project);
        }
    }

    @Override
    public void compactIfDue() {
        if (rowsToCompaction.get() <= 0) {
            compact();
        }
    }

    void compact() {
        rowsToCompaction.set(FEWEST_ROWS_BETWEEN_COMPACTIONS);
        database.checkpoints().checkRoom();
        compaction.writeLock().lock();
        try (Session session = database.session()) {
            // A larger catalog takes longer to copy, so it waits longer.
            rowsToCompaction.addAndGet(
                    session.execute("CREATE OR REPLACE TABLE " + TABLE + " AS FROM " + CURRENT_ROWS));
        } finally {
            compaction.writeLock().unlock();
        }
    }

    private static List<Table> tablesOf(Rows rows) {
        Map<Long, Store> stores = new HashMap<>();
        rows.of(Store.class).forEach(store -> stores.put(store.id(), store));
        Multimap<Map.Entry<Long, PartitionKey>, PageRow> pages =
                Multimaps.index(rows.of(PageRow.class), page -> Map.entry(page.table(), page.key()));
        Multimap<Long, Partition> partitions = ArrayListMultimap.create();
        for (PartitionRow row : rows.of(PartitionRow.class)) {
            partitions.put(row.table(), row.partition(pages.get(Map.entry(row.table(), row.key())), stores));
        }
        Multimap<Long, VersionRow> versions = Multimaps.index(rows.of(VersionRow.class), VersionRow::table);
        return rows.of(TableRow.class).stream()
                .map(row -> row.table(
                        partitions.get(row.id()),
                        versions.get(row.id()).stream().map(VersionRow::commit),
                        stores))
                .toList();
    }

    private static Rows read(Session session) {
        ListMultimap<Class<?>, Object> byForm = ArrayListMultimap.create();
        String sql = "SELECT split_part(key, '/', 1), body FROM " + CURRENT_ROWS;
        try {
            session.read(sql, List.of(DataType.STRING, DataType.STRING), row -> {
                Class<?> form = KINDS.inverse().get(row[0]);
                if (form == null) {
                    throw new IOException("Unknown kind of row: " + row[0]);
                }
                byForm.put(form, JSON.readValue(String.valueOf(row[1]), form));
            });
        } catch (IOException e) {
            throw new StorageException("The catalog in the data folder is damaged.", e);
        }
        return new Rows(byForm);
    }

    /** A column travels as one string, a line to a row: DuckDB binds long lists of literals slowly. */
    private static String lines(List<CatalogUpdate.Row> rows, Function<CatalogUpdate.Row, String> column) {
        return "unnest(string_split(" + DuckLiterals.string(String.join("\n", Lists.transform(rows, column::apply)))
                + ", chr(10)))";
    }

    private static String json(Object value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

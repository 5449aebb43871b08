package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.mincompute.sql.types.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Knows which stores and segments are in use, and deletes the rest.
 *
 * <p>The catalog, a backup, a staged write and a download each count as a reference. A running job counts nothing, which would
 * cost a step for every segment; it holds a {@link #lease} instead, and what is released during a lease outlives it.
 */
final class Storage {
    private final Database database;
    private final Map<Store, Usage> stores = new HashMap<>();
    private final Multiset<Segment> references = HashMultiset.create();
    private final Multiset<Segment> readers = HashMultiset.create();
    private final Deque<Release> releases = new ArrayDeque<>();
    private final TreeMultiset<Long> leases = TreeMultiset.create();
    private final List<String> unusedTables = new ArrayList<>();
    private final Garbage garbage;
    private final SmallResults smallResults = new SmallResults();
    private long epoch;

    private record Release(long epoch, List<Segment> segments, List<Store> stores, List<String> tables) {}

    private static final class Usage {
        private int holders;
        private long nextSegment;
        private boolean exists;
    }

    Storage(Database database) {
        this.database = database;
        this.garbage = new Garbage(database);
    }

    SmallResults smallResults() {
        return smallResults;
    }

    synchronized Hold lease() {
        long start = epoch;
        leases.add(start);
        return new Hold(() -> endLease(start));
    }

    /** Keeps segments that are in use now, or that the caller has leased or just written, until the hold is closed. */
    Hold pin(Collection<Segment> segments) {
        List<Segment> pinned = List.copyOf(segments);
        retain(pinned);
        return new Hold(() -> release(pinned, List.of(), List.of()));
    }

    synchronized Hold pinForReading(List<Segment> segments) {
        List<Segment> read = List.copyOf(segments);
        Hold pinned = pin(read);
        readers.addAll(read);
        return new Hold(() -> {
            synchronized (this) {
                read.forEach(readers::remove);
            }
            pinned.close();
        });
    }

    /** One reader's share of those of the segments that nothing but readers refers to. */
    synchronized long bytesOnlyRead(List<Segment> segments) {
        return segments.stream()
                .filter(segment -> readers.contains(segment) && references.count(segment) == readers.count(segment))
                .mapToLong(segment -> segment.logicalBytes() / readers.count(segment))
                .sum();
    }

    synchronized Hold pin(Store store) {
        retain(store);
        return new Hold(() -> release(List.of(), List.of(store), List.of()));
    }

    synchronized void apply(Changes changes) {
        for (Backup backup : changes.addedBackups()) {
            retain(backup.earlier().store());
            retain(backup.earlier().allSegments());
        }
        for (Backup backup : changes.removedBackups()) {
            release(backup.earlier().allSegments(), List.of(backup.earlier().store()), List.of());
        }
        for (Changes.TableChange change : changes.tables()) {
            Optional.ofNullable(change.after()).ifPresent(table -> retain(table.store()));
            retain(change.gained());
            Optional.ofNullable(change.before())
                    .ifPresent(table -> release(change.lost(), List.of(table.store()), List.of()));
        }
    }

    /** Reserves consecutive segment ids of a pinned store, and gives the first. The store's table is made on first use. */
    long allocate(Store store, int count, Session session) {
        database.checkpoints().checkRoom();
        Usage usage;
        long first;
        synchronized (this) {
            usage = requireNonNull(stores.get(store));
            first = usage.nextSegment;
            usage.nextSegment += count;
        }
        synchronized (usage) {
            if (!usage.exists) {
                session.execute(store.createSql());
                usage.exists = true;
            }
        }
        return first;
    }

    /** How many segment ids of a leased store have been given out. No row has a later one. */
    synchronized long reservedIds(Store store) {
        return requireNonNull(stores.get(store)).nextSegment;
    }

    /** Drops a scratch table once the views that are open now have closed. */
    void discardTable(String name) {
        release(List.of(), List.of(), List.of(name));
    }

    /** Drops a scratch table that nobody reads, without waiting for any view. */
    synchronized void dropTable(String name) {
        unusedTables.add(name);
    }

    synchronized long highestStoreId() {
        return stores.keySet().stream().mapToLong(Store::id).max().orElse(0);
    }

    /** Deletes what nothing refers to and no lease can still see. */
    void sweep() {
        synchronized (garbage) {
            collectGarbage();
            garbage.delete();
        }
    }

    /** After a restart: deletes the rows that were staged or retired when the server stopped. */
    synchronized void clearUnreferenced(Session session) {
        Map<String, List<Segment>> live = references.elementSet().stream()
                .collect(Collectors.groupingBy(segment -> segment.store().tableName()));
        String storeTables =
                "SELECT database_name || '.' || table_name FROM duckdb_tables() WHERE starts_with(table_name, 'store_')";
        for (@Nullable Object[] row : session.rows(storeTables, List.of(DataType.STRING))) {
            List<Segment> kept = live.get(String.valueOf(row[0]));
            session.execute(
                    kept == null
                            ? "DROP TABLE " + row[0]
                            : "DELETE FROM " + row[0] + " WHERE NOT (" + ScanSql.condition(kept) + ")");
        }
    }

    /** Carries out the releases that are older than every lease. */
    private synchronized void collectGarbage() {
        garbage.addScratch(unusedTables);
        unusedTables.clear();
        long oldestLease =
                leases.isEmpty() ? Long.MAX_VALUE : leases.elementSet().first();
        while (!releases.isEmpty() && releases.getFirst().epoch() < oldestLease) {
            Release due = releases.removeFirst();
            List<Store> released = new ArrayList<>(due.stores());
            for (Segment segment : due.segments()) {
                if (references.remove(segment, 1) == 1) {
                    garbage.add(segment);
                    released.add(segment.store());
                }
            }
            for (Store store : released) {
                if (--requireNonNull(stores.get(store)).holders == 0) {
                    stores.remove(store);
                    garbage.add(store);
                }
            }
            garbage.addScratch(due.tables());
        }
    }

    private synchronized void retain(List<Segment> segments) {
        for (Segment segment : segments) {
            if (references.add(segment, 1) == 0) {
                Usage usage = retain(segment.store());
                usage.nextSegment = Math.max(usage.nextSegment, segment.id() + 1);
            }
        }
    }

    private Usage retain(Store store) {
        Usage usage = stores.computeIfAbsent(store, unused -> new Usage());
        usage.holders++;
        return usage;
    }

    private synchronized void release(List<Segment> segments, List<Store> released, List<String> tables) {
        releases.add(new Release(epoch++, segments, released, tables));
    }

    private synchronized void endLease(long start) {
        leases.remove(start);
    }
}

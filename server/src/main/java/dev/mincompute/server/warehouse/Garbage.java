package dev.mincompute.server.warehouse;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Rows and tables that nothing needs any more. What cannot be deleted now, as on a full disk, stays listed. */
final class Garbage {
    private static final int TABLES_PER_COMMIT = 200;

    /** So many deleted rows, or bytes, bring the next checkpoint as much closer as one commit does. */
    private static final long ROWS_PER_CHANGE = 500;

    private static final long BYTES_PER_CHANGE = 32L << 10;

    private final Database database;
    private final ListMultimap<Store, Segment> segments = ArrayListMultimap.create();
    private final List<String> storeTables = new ArrayList<>();
    private final List<String> scratchTables = new ArrayList<>();
    private long droppedBytes;
    private long bytes;
    private long rows;

    Garbage(Database database) {
        this.database = database;
    }

    void add(Segment segment) {
        segments.put(segment.store(), segment);
    }

    void add(Store store) {
        droppedBytes += bytesOf(segments.removeAll(store));
        storeTables.add(store.tableName());
    }

    void addScratch(Collection<String> tables) {
        scratchTables.addAll(tables);
    }

    void delete() {
        if (segments.isEmpty() && storeTables.isEmpty() && scratchTables.isEmpty()) {
            return;
        }
        Checkpoints checkpoints = database.checkpoints();
        try (Session session = database.session()) {
            drop(scratchTables, session);
            checkpoints.countLogged(drop(storeTables, session));
            // In memory a table is freed as it is dropped.
            checkpoints.countLogged(droppedBytes / BYTES_PER_CHANGE);
            droppedBytes %= BYTES_PER_CHANGE;
            for (Store store : List.copyOf(segments.keySet())) {
                List<Segment> dead = segments.get(store);
                rows += session.execute("DELETE FROM " + store.tableName() + " WHERE " + ScanSql.condition(dead));
                checkpoints.countLogged(dead.size());
                bytes += bytesOf(dead);
                checkpoints.count(rows / ROWS_PER_CHANGE + bytes / BYTES_PER_CHANGE);
                bytes %= BYTES_PER_CHANGE;
                rows %= ROWS_PER_CHANGE;
                dead.clear();
            }
        }
    }

    private static long bytesOf(List<Segment> dead) {
        return dead.stream().mapToLong(Segment::logicalBytes).sum();
    }

    private static int drop(List<String> tables, Session session) {
        int count = tables.size();
        while (!tables.isEmpty()) {
            List<String> some = tables.subList(Math.max(0, tables.size() - TABLES_PER_COMMIT), tables.size());
            session.transaction(Lists.transform(some, table -> "DROP TABLE IF EXISTS " + table));
            some.clear();
        }
        return count;
    }
}

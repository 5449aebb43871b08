package dev.mincompute.server.warehouse;

import com.google.common.base.Preconditions;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.mincompute.server.rows.Background;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.command.Command;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Works out what a write changes in a transactional table. Old rows are marked as deleted, and never rewritten. */
public final class RowReviser {
    /** Literals this short are parsed a second time faster than a table is made for them. */
    private static final int SHORT_QUERY_CHARS = 500;

    private final Storage storage;
    private final Session session;
    private final SegmentWriter writer;
    private final Table table;

    RowReviser(Storage storage, Session session, SegmentWriter writer, Table table) {
        this.storage = storage;
        this.session = session;
        this.writer = writer;
        this.table = table;
    }

    /** Stages what INSERT OVERWRITE puts in a table with a primary key: the first row with each key. */
    public Staged withUniqueKeys(String query, PartitionKey staticValues) {
        return writer.write(new KeyedSql(table.definition(), staticValues).firstRows(query), staticValues);
    }

    /** INSERT INTO a table with a primary key. If columns are listed, the others keep their stored values. */
    public Revision upsert(Command.Insert insert) {
        String query = insert.rows().sql();
        List<Column> listed = insert.updatedColumns();
        boolean areFewLiterals = insert.knownRows().isPresent() && query.length() <= SHORT_QUERY_CHARS;
        ChangeLog log = areFewLiterals ? reader -> "(" + KeyedSql.upserts(query, listed) + ")" : keepLog(query, listed);
        return applyLog(log, insert.staticValues(), !listed.isEmpty());
    }

    /** Runs the query of an UPDATE, DELETE or MERGE. */
    public Revision change(Command.Change change) {
        String rows = keep(change.rows().sql());
        Map<Long, BitSet> deleted = new HashMap<>();
        if (!mark("SELECT c0, c1 FROM " + rows + " WHERE c0 IS NOT NULL", deleted, session)) {
            throw RuntimeErrors.invalidArgument("a row of table " + table.name()
                    + " matches more than one source row, and cannot be updated or deleted twice");
        }
        List<PartitionKey> read = change.rows().scans().stream()
                .filter(scan -> scan.table().name().equals(table.name()))
                .flatMap(scan -> scan.partitions().stream())
                .toList();
        if (!change.writesRows()) {
            return revision(Staged.nothing(), deleted, read);
        }
        List<Column> columns = table.definition().allColumns();
        String written = "SELECT "
                + ScanSql.list(columns, column -> rows + ".c" + (Command.Change.FIRST_VALUE + columns.indexOf(column)))
                + " FROM " + rows + " WHERE " + rows + ".c2";
        return change.inserts() && table.definition().isKeyed()
                ? applyLog(keepLog(written, List.of()), PartitionKey.NONE, false, deleted, read)
                : revision(writer.write(written, PartitionKey.NONE), deleted, read);
    }

    /** The log is partial if any change lists its columns. */
    Revision applyLog(ChangeLog log, PartitionKey staticValues, boolean partial) {
        return applyLog(log, staticValues, partial, new HashMap<>(), List.of());
    }

    /**
     * Finds the rows that the changes replace on another connection, while the new ones are written.
     *
     * @param deleted rows that go besides those that the log replaces
     * @param read the partitions that those rows come from
     */
    private Revision applyLog(
            ChangeLog log,
            PartitionKey staticValues,
            boolean partial,
            Map<Long, BitSet> deleted,
            List<PartitionKey> read) {
        KeyedSql sql = new KeyedSql(table.definition(), staticValues);
        List<PartitionKey> keys = writer.partitionsOf(() -> log.openIn(session), staticValues);
        Iterable<PartitionKey> searched = Iterables.concat(keys, read);
        List<Segment> stored =
                keys.stream().flatMap(key -> table.segmentsOf(key).stream()).toList();
        Supplier<Staged> write = () -> partial
                ? writer.write(sql.mergedRows(log.openIn(session), stored), staticValues)
                : writer.write(sql.lastRows(log.openIn(session)), staticValues, log.measures());
        if (stored.isEmpty()) {
            return revision(write.get(), deleted, searched);
        }
        // Passing over the deleted rows among the few that match costs less than testing every row's mark.
        List<Segment> unmarked = Lists.transform(stored, Segment::unmarked);
        Staged added = beside(write, other -> mark(sql.replacedRows(log.openIn(other), unmarked), deleted, other));
        for (Segment segment : stored) {
            Optional.ofNullable(deleted.get(segment.file())).ifPresent(segment.deleted()::removeFrom);
        }
        deleted.values().removeIf(BitSet::isEmpty);
        return revision(added, deleted, searched);
    }

    /** Ends once both have, and keeps no rows if either fails. */
    private Staged beside(Supplier<Staged> write, Predicate<Session> marking) {
        try (Session other = session.database().session()) {
            Future<?> marked = Background.start("marking", () -> marking.test(other));
            Staged added = Staged.nothing();
            try {
                added = write.get();
                Background.await(marked);
                return added;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (RuntimeException e) {
                added.close();
                other.cancel();
                Background.awaitEnd(marked);
                throw e;
            }
        }
    }

    private Revision revision(Staged added, Map<Long, BitSet> deleted, Iterable<PartitionKey> searched) {
        Set<Long> files = new HashSet<>(deleted.keySet());
        Set<PartitionKey> marked = new HashSet<>();
        for (PartitionKey key : searched) {
            for (Segment segment : table.segmentsOf(key)) {
                if (files.remove(segment.file())) {
                    marked.add(key);
                }
            }
        }
        Preconditions.checkState(files.isEmpty(), "Rows to delete are in no partition that was read");
        return new Revision(table, added, deleted, marked);
    }

    /** Adds the rows that a query of file and ordinal names, and tells whether each of them was new. */
    private static boolean mark(String addresses, Map<Long, BitSet> deleted, Session session) {
        Marking marking = new Marking(deleted);
        try {
            session.read(addresses, List.of(DataType.BIGINT, DataType.BIGINT), marking);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return marking.allNew();
    }

    private ChangeLog keepLog(String query, List<Column> listed) {
        String name = keep(KeyedSql.upserts(query, listed));
        return reader -> name;
    }

    /** Runs a query into a table that lasts as long as the caller's view. */
    private String keep(String query) {
        String name = session.database().newScratchTable();
        storage.discardTable(name);
        session.execute("CREATE TABLE " + name + " AS " + query);
        return name;
    }
}

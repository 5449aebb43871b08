package dev.mincompute.server.warehouse;

import com.google.common.base.Equivalence;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.PeekingIterator;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.error.Position;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.error.SqlException;
import dev.mincompute.sql.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The backups of a project's tables, oldest first. Of each table they cover its latest changes without a gap, since
 * an earlier version is found by undoing those.
 */
public record Backups(List<Backup> list) {
    static final Backups NONE = new Backups(List.of());

    private static final int MOST_CHANGES = 250;

    /** After a checkpoint, each store in memory takes a block of 256 KB, however few its rows. */
    private static final int MOST_DROPPED_TABLES = 10;

    private static final long MOST_MEGABYTES = 64;
    private static final long MOST_BYTES = MOST_MEGABYTES << 20;

    /** The error for something that may once have had a backup. */
    static SqlException missing(String what, Settings project) {
        return RuntimeErrors.ddl(absenceOf(what, project));
    }

    static SqlException missingTable(Position at, TableName table, String what, Settings project) {
        return new SqlException(
                CompileErrors.tableNotFound(at, table.toString()).getMessage() + "; " + absenceOf(what, project));
    }

    private static String absenceOf(String what, Settings project) {
        return "no backup of " + what + " is kept. Backups last for " + Settings.BACKUP_DAYS + "="
                + project.backupRetention().toDays()
                + " or until a PURGE, and MinCompute keeps only those of a project's last "
                + MOST_CHANGES + " changes and " + MOST_DROPPED_TABLES + " dropped tables, up to " + MOST_MEGABYTES
                + " MB, and none when disk or memory runs out";
    }

    long nextNumber() {
        return list.isEmpty() ? 1 : Iterables.getLast(list).number() + 1;
    }

    /** One that is too large ends the backups of its own table, and spares the others. */
    Backups plus(Backup backup) {
        if (backup.bytes() > MOST_BYTES) {
            return without(other -> other.isOf(backup.earlier()));
        }
        Backups all = new Backups(ImmutableList.<Backup>builderWithExpectedSize(list.size() + 1)
                .addAll(list)
                .add(backup)
                .build());
        if (!backup.isOfDroppedTable()) {
            return all;
        }
        return all.ofDroppedTables()
                .skip(MOST_DROPPED_TABLES)
                .findFirst()
                .map(oldest -> all.without(other -> other.isOf(oldest.earlier())))
                .orElse(all);
    }

    Backups without(Predicate<Backup> unwanted) {
        return new Backups(list.stream().filter(unwanted.negate()).toList());
    }

    Backups changing(Table table, UnaryOperator<Backup> change) {
        return new Backups(list.stream()
                .map(backup -> backup.isOf(table) ? change.apply(backup) : backup)
                .toList());
    }

    /** The newest ones that are within the bounds, and were made after the time. */
    Backups trimmed(Instant expired) {
        int first = list.size();
        long bytes = 0;
        while (first > 0 && list.size() - first < MOST_CHANGES) {
            Backup older = list.get(first - 1);
            bytes += older.bytes();
            if (bytes > MOST_BYTES || !older.time().isAfter(expired)) {
                break;
            }
            first--;
        }
        return first == 0 ? this : new Backups(List.copyOf(list.subList(first, list.size())));
    }

    /** Newest first. */
    List<Backup> of(Table table) {
        return Lists.reverse(list).stream().filter(backup -> backup.isOf(table)).toList();
    }

    /** Newest first. */
    Stream<Backup> ofDroppedTables() {
        return Lists.reverse(list).stream().filter(Backup::isOfDroppedTable);
    }

    /** Those that the others do not hold. */
    List<Backup> missingFrom(Backups others) {
        List<Backup> missing = new ArrayList<>();
        PeekingIterator<Backup> theirs = Iterators.peekingIterator(others.list.iterator());
        for (Backup backup : list) {
            while (theirs.hasNext() && theirs.peek().number() < backup.number()) {
                theirs.next();
            }
            if (!theirs.hasNext() || !Equivalence.identity().equivalent(backup, theirs.peek())) {
                missing.add(backup);
            }
        }
        return missing;
    }
}

package dev.mincompute.server.warehouse;

import com.google.common.base.Equivalence;
import dev.mincompute.sql.catalog.Column;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One write to one partition: what the service calls a file. Its rows never change.
 *
 * @param id unique within the store, and consecutive so that a scan can select ranges
 * @param rows how many are not deleted
 * @param columnBytes the logical bytes of each data column, by column id; deleted rows still weigh, as on the service
 */
public record Segment(Store store, long id, long rows, Map<Integer, Long> columnBytes, DeletedRows deleted) {
    static final long FILES_PER_STORE = 1L << 32;

    /** The service's usual compression. */
    private static final int COMPRESSION = 5;

    /** What a file weighs besides its values; the service bills at least this much for a few rows. */
    private static final int FILE_OVERHEAD_BYTES = 100;

    public Segment(Store store, long id, long rows, Map<Integer, Long> columnBytes) {
        this(store, id, rows, columnBytes, DeletedRows.NONE);
    }

    /** Those of the candidates that are not among the others with the same marks. */
    static List<Segment> missingFrom(List<Segment> others, List<Segment> candidates) {
        Map<Segment, DeletedRows> marks = new HashMap<>();
        others.forEach(segment -> marks.put(segment, segment.deleted));
        return candidates.stream()
                .filter(segment -> !segment.deleted.equals(marks.get(segment)))
                .toList();
    }

    /** How many segments both lists start with, marks and all. */
    static int sharedPrefix(List<Segment> some, List<Segment> others) {
        int shared = 0;
        while (shared < Math.min(some.size(), others.size())
                && Equivalence.identity().equivalent(some.get(shared), others.get(shared))) {
            shared++;
        }
        return shared;
    }

    /** Whether both hold the same rows. After a RESTORE, a segment can have as many marks as before, but other ones. */
    public static boolean areSame(List<Segment> before, List<Segment> now) {
        return before.size() == now.size() && missingFrom(before, now).isEmpty();
    }

    /** A number that tells it from the segments of every store: the first part of a row's address. */
    long file() {
        return store.id() * FILES_PER_STORE + id;
    }

    boolean hasMarks() {
        return deleted.count() > 0;
    }

    public long storedRows() {
        return rows + deleted.count();
    }

    /** With its deleted rows too. */
    Segment unmarked() {
        return new Segment(store, id, storedRows(), columnBytes);
    }

    Segment without(BitSet ordinals) {
        DeletedRows marks = deleted.plus(ordinals);
        return new Segment(store, id, storedRows() - marks.count(), columnBytes, marks);
    }

    /** What the service would bill for reading these columns of the file. */
    long billedBytes(List<Column> columns) {
        long bytes = FILE_OVERHEAD_BYTES;
        for (Column column : columns) {
            bytes += compressedBytes(column);
        }
        return bytes;
    }

    long compressedBytes(Column column) {
        return (columnBytes.getOrDefault(column.id(), 0L) + COMPRESSION - 1) / COMPRESSION;
    }

    long logicalBytes() {
        return columnBytes.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Segment segment && id == segment.id && store.equals(segment.store);
    }

    @Override
    public int hashCode() {
        return store.hashCode() * 65_599 + Long.hashCode(id);
    }
}

package dev.mincompute.server.warehouse;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.Version;
import com.google.common.collect.Maps;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.catalog.VersionedTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import org.pcollections.TreePMap;

/**
 * A table at one moment. An unpartitioned table has the one partition {@link PartitionKey#NONE}.
 *
 * @param id tells the table from a later one of the same name
 * @param store where new rows go
 * @param lsn the number of the last change to it or to a partition
 * @param stamp the last change to the table itself
 */
public record Table(
        long id,
        TableDefinition definition,
        Store store,
        Times times,
        TreePMap<PartitionKey, Partition> partitions,
        DeclaredSizes sizes,
        History history,
        long lsn,
        Stamp stamp)
        implements VersionedTable {

    public record Times(Instant created, Instant lastDdl, Instant modified) {}

    public TableName name() {
        return definition.name();
    }

    /** The id as clients see it. */
    public String publicId() {
        return Long.toString(id);
    }

    public Optional<Partition> partition(PartitionKey key) {
        return Optional.ofNullable(partitions.get(key));
    }

    public List<Segment> segments(Collection<PartitionKey> keys) {
        List<Segment> segments = new ArrayList<>();
        keys.forEach(key -> segments.addAll(requireNonNull(partitions.get(key)).segments()));
        return Collections.unmodifiableList(segments);
    }

    /** The size that metadata reports for these partitions: the bill for reading all of them. */
    public long size(Collection<PartitionKey> keys) {
        return billedBytes(List.copyOf(keys), definition.columns());
    }

    public Totals totals(Partition partition) {
        return new Totals(
                partition.segments().size(),
                partition.rowCount(),
                sizes.billedBytes(partition, definition.columns(), definition.columns()));
    }

    @Override
    public NavigableSet<PartitionKey> partitionKeys() {
        return partitions.navigableKeySet();
    }

    @Override
    public boolean hasData(PartitionKey key) {
        return sizes.covers(key) || !segments(List.of(key)).isEmpty();
    }

    @Override
    public long rowCount(List<PartitionKey> keys) {
        return segments(keys).stream().mapToLong(Segment::rows).sum();
    }

    @Override
    public long billedBytes(List<PartitionKey> keys, List<Column> columns) {
        return keys.stream()
                .mapToLong(key -> sizes.billedBytes(requireNonNull(partitions.get(key)), columns, definition.columns()))
                .sum();
    }

    @Override
    public String scanSql(List<PartitionKey> keys, List<Column> columns) {
        return ScanSql.of(segments(keys), columns);
    }

    /** Whether a partition's rows have changed since an earlier state of the table. Compacting a Delta table changes none. */
    public boolean isWrittenSince(Table earlier, PartitionKey key) {
        List<Segment> before = earlier.segmentsOf(key);
        long seen = earlier.versions().stream().mapToLong(Version::number).max().orElse(0);
        List<History.Commit<Segment>> later = history.commits().stream()
                .filter(commit -> commit.version() > seen && commit.changes(key))
                .toList();
        boolean onlyCompacted =
                !later.isEmpty() && later.stream().allMatch(commit -> commit.operation() == TableOperation.COMPACT);
        return !onlyCompacted && !Segment.areSame(before, segmentsOf(key));
    }

    /** The table as a reader of only these partitions sees it. */
    public Table only(List<PartitionKey> keys) {
        return withPartitions(
                TreePMap.from(Maps.toMap(keys, key -> requireNonNull(partitions.get(key)))), times.modified());
    }

    Table withPartitions(TreePMap<PartitionKey, Partition> newPartitions, Instant now) {
        return new Table(
                id,
                definition,
                store,
                new Times(times.created(), times.lastDdl(), now),
                newPartitions,
                sizes,
                history,
                lsn,
                stamp);
    }

    Table withDefinition(TableDefinition newDefinition, Store newStore, Instant now) {
        return new Table(
                id,
                newDefinition,
                newStore,
                new Times(times.created(), now, times.modified()),
                partitions,
                sizes,
                history,
                lsn,
                stamp);
    }

    Table withStamp(long newLsn, Stamp newStamp) {
        return new Table(id, definition, store, times, partitions, sizes, history, newLsn, newStamp);
    }

    /** Every segment that it refers to, those of its earlier versions too. */
    List<Segment> allSegments() {
        return Changes.TableChange.creating(this).gained();
    }

    Table withHistory(History newHistory) {
        return new Table(id, definition, store, times, partitions, sizes, newHistory, lsn, stamp);
    }

    /** None if there is no such partition. */
    List<Segment> segmentsOf(PartitionKey key) {
        return partition(key).map(Partition::segments).orElse(List.of());
    }

    @Override
    public List<Version> versions() {
        return history.commits().stream()
                .map(commit -> new Version(commit.version(), commit.time()))
                .toList();
    }

    @Override
    public Table asOf(long version) {
        return withPartitions(history.partitionsAt(version, partitions), times.modified());
    }

    @Override
    public boolean isRewrittenBetween(long first, long last) {
        return history.commits().stream()
                .anyMatch(commit ->
                        commit.operation().rewrites() && commit.version() > first && commit.version() <= last);
    }

    @Override
    public Table writtenBetween(long first, long last) {
        return withPartitions(history.writtenBetween(first, last, partitions), times.modified());
    }

    Table withSizes(DeclaredSizes newSizes) {
        return new Table(id, definition, store, times, partitions, newSizes, history, lsn, stamp);
    }
}

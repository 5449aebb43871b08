package dev.mincompute.server.warehouse;

import com.google.common.base.Equivalence;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.mincompute.sql.catalog.TableName;

/**
 * Adds up whole tables. Clients describe a table before most transfers, so of one with many partitions only those
 * that have changed since the last time are weighed.
 */
public final class RunningTotals {
    private static final int MANY_PARTITIONS = 500;
    private static final int KEPT_TABLES = 8;

    private final Cache<TableName, Sum> latest = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(KEPT_TABLES)
            .softValues()
            .build();

    private record Sum(Table table, Totals totals) {}

    public Totals of(Table table) {
        if (table.partitions().size() < MANY_PARTITIONS) {
            return sum(table, table.partitions().values());
        }
        Sum earlier = latest.getIfPresent(table.name());
        Totals totals = earlier != null && weighAlike(earlier.table(), table)
                ? updated(earlier, table)
                : sum(table, table.partitions().values());
        latest.put(table.name(), new Sum(table, totals));
        return totals;
    }

    private static boolean weighAlike(Table one, Table other) {
        return one.definition().columns().equals(other.definition().columns())
                && one.sizes().equals(other.sizes());
    }

    private static Totals updated(Sum earlier, Table table) {
        if (Equivalence.identity().equivalent(earlier.table().partitions(), table.partitions())) {
            return earlier.totals();
        }
        Totals totals = earlier.totals();
        PeekingIterator<Partition> old =
                Iterators.peekingIterator(earlier.table().partitions().values().iterator());
        for (Partition partition : table.partitions().values()) {
            while (old.hasNext()
                    && !isSame(old.peek(), partition)
                    && old.peek().key().compareTo(partition.key()) <= 0) {
                totals = totals.minus(table.totals(old.next()));
            }
            if (old.hasNext() && isSame(old.peek(), partition)) {
                old.next();
            } else {
                totals = totals.plus(table.totals(partition));
            }
        }
        return totals.minus(sum(table, () -> old));
    }

    private static boolean isSame(Partition one, Partition other) {
        return Equivalence.identity().equivalent(one, other);
    }

    private static Totals sum(Table table, Iterable<Partition> partitions) {
        Totals totals = Totals.NONE;
        for (Partition partition : partitions) {
            totals = totals.plus(table.totals(partition));
        }
        return totals;
    }
}

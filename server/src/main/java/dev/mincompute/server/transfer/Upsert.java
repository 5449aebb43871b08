package dev.mincompute.server.transfer;

import com.google.common.primitives.Longs;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.warehouse.KeyedBatch;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An upsert session on a table with a primary key. A client sends each key to one bucket, so applying the requests in
 * the order of their arrival is right without knowing its hash function.
 */
public final class Upsert implements TransferSession {

    private final String id;
    private final StagedWrite write;
    private final long wantedSlots;
    private final List<Destination.Batch> batches = new ArrayList<>();

    Upsert(String id, StagedWrite write, long wantedSlots) {
        this.id = id;
        this.write = write;
        this.wantedSlots = wantedSlots;
    }

    public String id() {
        return id;
    }

    public StagedWrite write() {
        return write;
    }

    public TableDefinition table() {
        return write.destination().table().definition();
    }

    public int buckets() {
        return Buckets.of(table()).orElseThrow().count();
    }

    public int slots() {
        return (int) Longs.constrainToRange(wantedSlots, 1, buckets());
    }

    public boolean allowsPartialUpdates() {
        return new Settings(table().properties()).flag("acid.partial.fields.update.enable");
    }

    /** The fields of the records that clients send. */
    public List<DataType> recordTypes() {
        return Stream.concat(Column.typesOf(table().columns()).stream(), UpsertChanges.APPENDED.stream())
                .toList();
    }

    public void writeBucket(long bucket, RowSource records) throws IOException {
        if (bucket < 0 || bucket >= buckets()) {
            throw TunnelErrors.invalidArgument("bucketid must be from 0 to " + (buckets() - 1));
        }
        Set<Long> settable = allowsPartialUpdates()
                ? table().columns().stream().map(column -> (long) column.id()).collect(Collectors.toSet())
                : new HashSet<>();
        List<DataType> types = Stream.concat(Column.typesOf(table().columns()).stream(), KeyedBatch.APPENDED.stream())
                .toList();
        RowBatches.use(records, recordTypes(), sent -> {
            try (UpsertChanges changes =
                    new UpsertChanges(sent, table().columns().size(), settable)) {
                write.add(RowSource.of(changes, types), PartitionRules.STRICT, batches::add);
                return changes;
            }
        });
    }

    public void commit() {
        write.commit(() -> batches);
    }

    @Override
    public void close() {
        write.expire();
    }
}

package dev.mincompute.server.transfer;

import com.google.common.primitives.Longs;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.settings.Limit;
import dev.mincompute.sql.settings.Limits;
import java.util.List;

/** Opens and finds Tunnel's three kinds of writing session. */
public final class Uploads {
    private static final int MOST_UPSERT_HOURS = 24;
    private static final int MOST_STREAM_SLOTS = 1024;

    private final Warehouse warehouse;
    private final Limits limits;
    private final Sessions<Upload> batches;
    private final Sessions<StreamUpload> streams;
    private final Sessions<Upsert> upserts;

    /**
     * What a client asks of a new stream. A number that is 0 was not given.
     *
     * @param dynamic whether each flush names its own partition
     */
    public record StreamOptions(
            boolean createPartition, boolean dynamic, long schemaVersion, long slots, List<String> zorderColumns) {}

    Uploads(Warehouse warehouse) {
        this.warehouse = warehouse;
        this.limits = warehouse.limits();
        this.batches = new Sessions<>(limits, "upload", TunnelErrors::noSuchUpload);
        this.streams = new Sessions<>(limits, "stream", () -> TunnelErrors.sessionNotFound("Stream"));
        this.upserts = new Sessions<>(limits, "upsert", () -> TunnelErrors.sessionNotFound("Upsert"));
    }

    public Upload startBatch(Target target, boolean overwrite, boolean createPartition) {
        try (View view = warehouse.view()) {
            Table table = target.findWritable();
            TableDefinition.Clustering clustering = table.definition().clustering();
            if (table.definition().isKeyed() || (clustering != null && clustering.range())) {
                throw TunnelErrors.methodNotAllowed(
                        "A table with a primary key or with range clustering takes no batch upload.");
            }
            StagedWrite write = write(target, table, overwrite, createPartition);
            return batches.add(target.project(), target.table(), id -> new Upload(id, write));
        }
    }

    public Upload batch(Target target, String id) {
        Upload upload = batches.get(target.project(), target.table(), id);
        checkPartition(target, upload.write());
        return upload;
    }

    public StreamUpload startStream(Target target, StreamOptions options) {
        Table table = target.findWritable();
        TableDefinition definition = table.definition();
        if (definition.isTransactional() || definition.clustering() != null) {
            throw TunnelErrors.methodNotAllowed("A transactional or clustered table takes no streaming upload.");
        }
        // Their order is one of files, which no reader can rely on.
        ColumnChoice.asNamed(definition.columns(), options.zorderColumns());
        long mostSlots = Math.min(limits.valueOf(Limit.STREAM_SLOTS_PER_PARTITION), MOST_STREAM_SLOTS);
        long slots = Longs.constrainToRange(options.slots(), 0, mostSlots);
        long version =
                options.schemaVersion() == 0 ? definition.schemaVersions().current() : options.schemaVersion();
        StreamUpload.columnsAt(definition, version);
        PartitionKey key = options.dynamic() ? null : target.existingKeyIn(table, limits, options.createPartition());
        return streams.add(
                target.project(), target.table(), id -> new StreamUpload(id, warehouse, table, key, version, slots));
    }

    /** A stream lives for as long as it is used. */
    public StreamUpload stream(Target target, String id) {
        StreamUpload stream = streams.get(target.project(), target.table(), id);
        streams.renew(target.project(), id);
        return stream;
    }

    /** No hours, given as 0, means as long as any session lives. */
    public Upsert startUpsert(Target target, long slots, long hours) {
        if (hours < 0 || hours > MOST_UPSERT_HOURS) {
            throw TunnelErrors.invalidArgument("lifecycle must be from 1 to " + MOST_UPSERT_HOURS + " hours");
        }
        try (View view = warehouse.view()) {
            Table table = target.findWritable();
            if (!table.definition().isKeyed()) {
                throw TunnelErrors.methodNotAllowed("Only a transactional table with a primary key takes upserts.");
            }
            StagedWrite write = write(target, table, false, false);
            return upserts.add(
                    target.project(),
                    target.table(),
                    hours == 0 ? Long.MAX_VALUE : hours,
                    id -> new Upsert(id, write, slots));
        }
    }

    public Upsert upsert(Target target, String id) {
        Upsert upsert = upserts.get(target.project(), target.table(), id);
        checkPartition(target, upsert.write());
        return upsert;
    }

    List<Sessions<?>> sessions() {
        return List.of(batches, streams, upserts);
    }

    private StagedWrite write(Target target, Table table, boolean overwrite, boolean createPartition) {
        PartitionKey key = target.existingKeyIn(table, limits, createPartition);
        return new StagedWrite(
                Destination.of(warehouse, target.project(), table, key, overwrite),
                new Destination.Mode(overwrite, false));
    }

    private void checkPartition(Target target, StagedWrite write) {
        target.checkNames(
                write.destination().staticValues(), write.destination().table(), limits);
    }
}

package dev.mincompute.server.warehouse;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.BatchSource;
import dev.mincompute.server.rows.NumberedBatches;
import dev.mincompute.server.rows.RowBatches;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.settings.Settings;
import dev.mincompute.sql.types.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;

/**
 * Upserts and deletes for a table with a primary key, staged as they arrive and applied together:
 *
 * <pre>{@code
 * Staged block = batch.stage(rows, settings);
 * project.update(edit -> batch.apply(edit, List.of(block)));
 * }</pre>
 *
 * The caller closes the blocks and the batch afterwards. Of the changes to one key the last wins, and blocks count in
 * the order in which their staging began.
 *
 * <p>Clients send a request for each bucket, and statements for each would cost more than all the rest. So small blocks
 * wait as Arrow, and only what is past a bound goes to a table.
 */
public final class KeyedBatch implements AutoCloseable {
    /** The types of what follows the columns in each row that is {@linkplain #stage staged}. */
    public static final List<DataType> APPENDED = List.of(DataType.BOOLEAN, DataType.array(DataType.BIGINT));

    private static final long MOST_WAITING_BYTES = 24L << 20;
    private static final long POSITIONS_PER_BLOCK = 1L << 36;

    private final Warehouse warehouse;
    private final Table table;
    private final PartitionKey staticValues;
    private final Table log;
    private final int width;
    private final Hold writable;
    private final AtomicLong waitingBytes = new AtomicLong();
    private final Map<Hold, GatheredBatches> waiting = new ConcurrentHashMap<>();
    private final AtomicLong blocksBegun = new AtomicLong();
    private final List<Staged> applied = new ArrayList<>();
    private volatile boolean partial;

    /** The values are those of the leading partition levels; each row gives the rest. */
    public KeyedBatch(Warehouse warehouse, Table table, PartitionKey staticValues) {
        this.warehouse = warehouse;
        this.table = table;
        this.staticValues = staticValues;
        this.log = warehouse.newTable(
                logDefinition(table.definition(), staticValues), table.times().created());
        this.width = table.definition().writtenColumns(staticValues).size();
        this.writable = warehouse.keepWritable(log);
    }

    /**
     * Each row holds the data columns, any dynamic partition levels, a BOOLEAN that is true to delete the key, and a
     * list of the ids (as Long) of the columns to set. With an empty or null list the whole row is replaced.
     */
    public Staged stage(RowSource rows, Settings settings) throws IOException {
        List<DataType> sent = Column.typesOf(log.definition().columns()).subList(0, width + 2);
        return RowBatches.use(rows, sent, batches -> stage(batches.peek(this::notePartial), settings));
    }

    private Staged stage(BatchSource batches, Settings settings) throws IOException {
        try (NumberedBatches changes =
                new NumberedBatches(batches, blocksBegun.getAndIncrement() * POSITIONS_PER_BLOCK)) {
            GatheredBatches first = GatheredBatches.from(changes);
            if (first == null) {
                return Staged.nothing();
            }
            if (!first.isFull() && waitingBytes.addAndGet(first.heldBytes()) <= MOST_WAITING_BYTES) {
                Hold hold = new Hold(first::close);
                waiting.put(hold, first);
                return new Staged(Map.of(), hold);
            }
            try (first) {
                return warehouse.stage(
                        log,
                        settings,
                        writer -> writer.writeBatches(
                                () -> first.loadNextBatch() ? first.getVectorSchemaRoot() : changes.next(),
                                PartitionKey.NONE));
            }
        }
    }

    /** Works on the table as the edit has it. */
    public synchronized void apply(ProjectEdit edit, Collection<Staged> blocks) {
        Table current = edit.current(table).orElseThrow(() -> TunnelErrors.tableModified("upsert"));
        if (!current.store().equals(table.store())) {
            throw TunnelErrors.tableModified("upsert");
        }
        try (View view = warehouse.view();
                StagedLog changes = logOf(blocks)) {
            Revision revision = view.reviser(current, edit.state().settings()).applyLog(changes, staticValues, partial);
            applied.add(revision.added());
            revision.publish(edit);
        }
    }

    @Override
    public synchronized void close() {
        applied.forEach(Staged::close);
        waiting.clear();
        writable.close();
    }

    private void notePartial(VectorSchemaRoot changes) {
        if (((ListVector) changes.getVector(width + 1)).getDataVector().getValueCount() > 0) {
            partial = true;
        }
    }

    private StagedLog logOf(Collection<Staged> blocks) {
        return new StagedLog(
                log.definition().columns(),
                table.definition().columns().size(),
                blocks.stream().flatMap(Staged::all).toList(),
                blocks.stream()
                        .flatMap(block -> Stream.ofNullable(waiting.get(block.hold())))
                        .toList());
    }

    /** Only a key must have a value here: a delete or a partial update leaves the other columns out. */
    private static TableDefinition logDefinition(TableDefinition table, PartitionKey staticValues) {
        TableDefinition.Draft log = new TableDefinition.Draft(table.name());
        table.writtenColumns(staticValues)
                .forEach(column -> log.columns.add(Column.of(log.newColumnId(), column.name(), column.type())));
        log.columns.add(Column.of(log.newColumnId(), "__operation", APPENDED.get(0)));
        log.columns.add(Column.of(log.newColumnId(), "__value_cols", APPENDED.get(1)));
        log.columns.add(Column.of(log.newColumnId(), "__position", DataType.BIGINT));
        log.primaryKey.addAll(table.primaryKey());
        return log.build();
    }
}

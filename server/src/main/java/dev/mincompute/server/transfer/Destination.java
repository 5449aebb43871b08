package dev.mincompute.server.transfer;

import static java.util.Objects.requireNonNull;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.rows.RowSource;
import dev.mincompute.server.warehouse.DynamicRows;
import dev.mincompute.server.warehouse.Hold;
import dev.mincompute.server.warehouse.KeyedBatch;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Segment;
import dev.mincompute.server.warehouse.Staged;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.SchemaVersions;
import dev.mincompute.sql.settings.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Where a session's rows go. They are staged request by request, and published together. */
public final class Destination implements AutoCloseable {
    /** The column in which a writer to a table with a key says whether a row is upserted or deleted. */
    public static final String OPERATION = "__operation";

    private static final long UPSERT = 'U';
    private static final long DELETE = 'D';

    private final Warehouse warehouse;
    private final Project project;
    private final Table table;
    private final PartitionKey staticValues;
    private final Hold writable;
    private final @Nullable KeyedBatch keyed;

    /** The rows of one request, and the partitions that they name themselves. */
    public record Batch(Staged rows, long rowCount, Set<PartitionKey> partitions) implements AutoCloseable {
        @Override
        public void close() {
            rows.close();
        }
    }

    /** How a commit treats what is there. */
    public record Mode(boolean overwrite, boolean createsPartitions) {}

    /** The table must have been found under a view that is still open. */
    public Destination(Warehouse warehouse, Project project, Table table, PartitionKey staticValues) {
        this.warehouse = warehouse;
        this.project = project;
        this.table = table;
        this.staticValues = staticValues;
        this.writable = warehouse.keepWritable(table);
        this.keyed = table.definition().isKeyed() ? new KeyedBatch(warehouse, table, staticValues) : null;
    }

    /** For a session whose commit may replace what is there. */
    public static Destination of(
            Warehouse warehouse, Project project, Table table, PartitionKey staticValues, boolean overwrite) {
        return new Destination(
                warehouse, project, overwrite ? warehouse.forOverwrite(table, staticValues) : table, staticValues);
    }

    /** Whether a value of {@link #OPERATION} deletes its key. */
    public static boolean deletes(@Nullable Object operation) {
        if (!Objects.equals(operation, UPSERT) && !Objects.equals(operation, DELETE)) {
            throw TunnelErrors.malformedData(OPERATION + " is " + operation + ", not 85 (upsert) or 68 (delete).");
        }
        return Objects.equals(operation, DELETE);
    }

    public Table table() {
        return table;
    }

    public PartitionKey staticValues() {
        return staticValues;
    }

    public boolean isKeyed() {
        return keyed != null;
    }

    /** The partition levels that each row gives a value for. */
    public List<Column> openLevels() {
        List<Column> levels = table.definition().partitionColumns();
        return levels.subList(staticValues.values().size(), levels.size());
    }

    /** Another one for the same place, which is closed on its own. */
    public Destination again() {
        return new Destination(warehouse, project, table, staticValues);
    }

    /** Each row holds the data columns and the open levels; for a table with a key, as {@link KeyedBatch#stage} says. */
    public Batch stage(RowSource source, PartitionRules rules) throws IOException {
        RowChecks checks = checks(rules);
        return stageAdmitted(checks.over(source), checks);
    }

    public RowChecks checks(PartitionRules rules) {
        return new RowChecks(table.definition(), staticValues, rules, warehouse.limits());
    }

    /** As {@link #stage}, for a source that puts each row through the checks itself. */
    public Batch stageAdmitted(RowSource source, RowChecks checks) throws IOException {
        Settings settings = project.state().settings();
        AtomicLong count = new AtomicLong();
        RowSource rows = source.counting(count::addAndGet);
        Staged staged;
        if (keyed != null) {
            staged = keyed.stage(rows, settings);
        } else if (openLevels().isEmpty()) {
            staged = warehouse.stage(table, staticValues, rows, settings);
        } else {
            staged = DynamicRows.stage(warehouse, table, staticValues, rows, settings);
        }
        return new Batch(staged, count.get(), checks.partitions());
    }

    /** The partitions that a commit of these batches writes to. */
    public List<PartitionKey> partitionsOf(Collection<Batch> batches) {
        return openLevels().isEmpty()
                ? List.of(staticValues)
                : batches.stream()
                        .flatMap(batch -> batch.partitions().stream())
                        .distinct()
                        .toList();
    }

    /** Makes all of the rows visible, or none. Columns may have been appended meanwhile; no other change is borne. */
    public void commit(Collection<Batch> batches, Mode mode) {
        publish(batches, mode, false);
    }

    /** The same for a session, which loses to any write to a transactional table that ended while it was open. */
    void commitSession(Collection<Batch> batches, Mode mode) {
        publish(batches, mode, table.definition().isTransactional() && !mode.overwrite());
    }

    @Override
    public void close() {
        writable.close();
        if (keyed != null) {
            keyed.close();
        }
    }

    private void publish(Collection<Batch> batches, Mode mode, boolean alone) {
        List<Staged> staged = batches.stream().map(Batch::rows).toList();
        Map<PartitionKey, List<Segment>> added = new LinkedHashMap<>();
        partitionsOf(batches).forEach(key -> added.put(key, new ArrayList<>()));
        if (keyed == null) {
            staged.forEach(rows -> rows.segments()
                    .forEach((key, segments) -> requireNonNull(added.get(key)).addAll(segments)));
        }
        project.update(edit -> {
            Table current = edit.current(table)
                    .filter(now -> SchemaVersions.onlyAppends(
                            table.definition().columns(), now.definition().columns()))
                    .orElseThrow(() -> TunnelErrors.tableModified("upload"));
            if (!mode.createsPartitions() && !current.partitions().keySet().containsAll(added.keySet())) {
                throw TunnelErrors.noSuchPartition();
            }
            if (alone
                    && !batches.isEmpty()
                    && added.keySet().stream().anyMatch(key -> current.isWrittenSince(table, key))) {
                throw TunnelErrors.concurrentWrite(409);
            }
            edit.write(table, added, mode.overwrite());
            if (keyed != null && !staged.isEmpty()) {
                keyed.apply(edit, staged);
            }
        });
    }
}

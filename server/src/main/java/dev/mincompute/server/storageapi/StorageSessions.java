package dev.mincompute.server.storageapi;

import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.transfer.ColumnChoice;
import dev.mincompute.server.transfer.Destination;
import dev.mincompute.server.transfer.PartitionRules;
import dev.mincompute.server.transfer.Sessions;
import dev.mincompute.server.transfer.StagedWrite;
import dev.mincompute.server.transfer.Target;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.catalog.TableDefinition;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.types.Kind;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Opens and finds the Storage API's sessions on tables. */
public final class StorageSessions {
    private final Warehouse warehouse;
    private final Limits limits;
    private final Sessions<ReadSession> reads;
    private final Sessions<WriteSession> writes;

    public StorageSessions(Warehouse warehouse) {
        this.warehouse = warehouse;
        this.limits = warehouse.limits();
        this.reads = new Sessions<>(limits, "read", TunnelErrors::noSuchSession);
        this.writes = new Sessions<>(limits, "write", TunnelErrors::noSuchSession);
        reads.boundRetainedRows(warehouse);
    }

    public ReadSession startRead(Target target, ReadRequest request) {
        Project project = target.project();
        try (View view = warehouse.view()) {
            Table table = target.find();
            List<PartitionKey> partitions = request.partitions().isEmpty()
                    ? List.copyOf(table.partitionKeys())
                    : request.partitions().stream()
                            .flatMap(named ->
                                    new Target(project, target.table(), named).partitionsIn(table, limits).stream())
                            .distinct()
                            .toList();
            List<Column> columns = columns(table.definition(), request.columns());
            Table read = request.increment() == null
                    ? table
                    : request.increment().of(table, project.state().settings().zone());
            Function<Table, TableScan.Snapshot> scan =
                    rows -> new TableScan(view, project, rows, partitions, columns).take(request);
            TableScan.Snapshot snapshot =
                    request.buckets().isEmpty() && request.splitting().mode() != Splitting.Mode.BUCKET
                            ? scan.apply(read)
                            : BucketScan.take(view, read.only(partitions), request, scan);
            return reads.add(project, target.table(), id -> new ReadSession(id, table, columns, request, snapshot));
        }
    }

    public ReadSession read(Target target, String id, boolean renew) {
        ReadSession session = reads.get(target.project(), target.table(), id);
        if (renew) {
            reads.renew(target.project(), id);
        }
        return session;
    }

    public Instant expiry(Project project, ReadSession session) {
        return reads.expiry(project, session.id());
    }

    /** The target's partition may leave levels open; the rows then give them, and missing partitions are created. */
    public WriteSession startWrite(Target target, boolean overwrite, PartitionRules rules, boolean streaming) {
        if (overwrite && streaming) {
            throw TunnelErrors.invalidArgument("a streaming write cannot overwrite");
        }
        return writes.add(target.project(), target.table(), id -> open(id, target, overwrite, rules, streaming));
    }

    public WriteSession write(Target target, String id) {
        return writes.get(target.project(), target.table(), id);
    }

    /** The session that streaming writers use without creating it. They may say which table and version they know. */
    public WriteSession streaming(Target target, String tableId, long schemaVersion) {
        Table table = target.findWritable();
        if (!tableId.isEmpty() && !tableId.equals(Long.toString(table.id()))) {
            throw TunnelErrors.tableModified("upload");
        }
        long current = table.definition().schemaVersions().current();
        long version = schemaVersion == 0 ? current : schemaVersion;
        String ownId = table.id() + "/" + version;
        return writes.standing(target.project(), target.table(), ownId, () -> {
            if (version != current) {
                throw TunnelErrors.schemaModified(version, current);
            }
            return open(ownId, target, false, PartitionRules.STRICT, true);
        });
    }

    public Instant expiry(Project project, WriteSession session) {
        return writes.expiry(project, session.id());
    }

    /** Frees the sessions whose time is up. */
    public void expire() {
        reads.expire();
        writes.expire();
    }

    public void forget(Project project) {
        reads.forget(project);
        writes.forget(project);
    }

    private WriteSession open(String id, Target target, boolean overwrite, PartitionRules rules, boolean streaming) {
        try (View view = warehouse.view()) {
            Table table = target.findWritable();
            TableDefinition.Clustering clustering = table.definition().clustering();
            if (clustering != null && clustering.range() && !overwrite) {
                throw TunnelErrors.methodNotAllowed("A table with range clustering can only be overwritten.");
            }
            Destination destination =
                    Destination.of(warehouse, target.project(), table, target.prefixIn(table, limits), overwrite);
            StagedWrite write = new StagedWrite(destination, new Destination.Mode(overwrite, true));
            return new WriteSession(id, target.project(), limits, write, rules, streaming);
        }
    }

    /** The data columns and then the partition columns, each in the order asked for. */
    private static List<Column> columns(TableDefinition table, List<String> names) {
        List<Column> columns = ColumnChoice.asNamed(table.allColumns(), names).stream()
                .distinct()
                .sorted(Comparator.comparing(table.partitionColumns()::contains))
                .toList();
        for (Column column : columns) {
            if (column.type().contains(Kind.JSON)) {
                throw TunnelErrors.invalidArgument("the Storage API cannot read the JSON column " + column.name());
            }
        }
        return columns;
    }
}

package dev.mincompute.server.transfer;

import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.error.TunnelErrors;
import dev.mincompute.server.jobs.Instances;
import dev.mincompute.server.jobs.Outcome;
import dev.mincompute.server.jobs.QueryResult;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.RowSet;
import dev.mincompute.server.warehouse.Segment;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.PartitionKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Opens and finds the sessions that read a partition or a query's result. */
public final class Downloads {
    private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);

    private final Warehouse warehouse;
    private final Instances instances;
    private final Sessions<Download> sessions;
    private final Sessions<Download> results;

    Downloads(Warehouse warehouse, Instances instances) {
        this.warehouse = warehouse;
        this.instances = instances;
        this.sessions = new Sessions<>(warehouse.limits(), "download", TunnelErrors::noSuchDownload);
        this.results = new Sessions<>(warehouse.limits(), "download", TunnelErrors::noSuchDownload);
        // The session of a result ends with its job.
        sessions.boundRetainedRows(warehouse);
        warehouse.repeat(SWEEP_INTERVAL, () -> results.forget((project, download) -> download.hasLostRows()));
    }

    public Download start(Target target) {
        Project project = target.project();
        try (View view = warehouse.view()) {
            Table table = target.find();
            if (table.definition().isKeyed()) {
                throw TunnelErrors.methodNotAllowed("A table with a primary key is read by SQL or the Storage API.");
            }
            PartitionKey key = target.existingKeyIn(table, warehouse.limits(), false);
            List<Segment> segments = table.segments(List.of(key));
            long rowCount = table.rowCount(List.of(key));
            long tableId = table.id();
            RowSet rows = view.rows(table, segments);
            BooleanSupplier modified = () -> project.state()
                    .table(target.table())
                    .filter(now -> now.id() == tableId)
                    .flatMap(now -> now.partition(key))
                    .filter(now -> Segment.areSame(segments, now.segments()))
                    .isEmpty();
            return sessions.add(
                    project,
                    target.table(),
                    id -> new Download(id, rows, rowCount, table.definition().partitionColumns(), modified));
        }
    }

    /** With {@code limited}, the result is cut where its text would be. {@code permit} runs once there is a result. */
    public Download start(Project project, String instanceId, boolean limited, Runnable permit) {
        Outcome outcome = instances
                .find(project, instanceId)
                .orElseThrow(() -> ApiException.noSuchInstance(instanceId))
                .end()
                .orElseThrow(TunnelErrors::instanceNotTerminated)
                .outcome();
        if (outcome.status() != Outcome.Status.SUCCESS) {
            throw TunnelErrors.taskFailed(outcome.text());
        }
        QueryResult result = outcome.result();
        if (result == null) {
            throw TunnelErrors.notASelect();
        }
        permit.run();
        long count =
                Math.min(result.rows().rowCount(), limited ? result.settings().displayedRows() : Long.MAX_VALUE);
        return results.add(project, instanceId, id -> Download.ofResult(id, result.rows(), count));
    }

    public Download ofTable(Target target, String id) {
        return sessions.get(target.project(), target.table(), id);
    }

    /** The rows are the job's, and each request counts as a use that keeps the job from being forgotten. */
    public Download ofResult(Project project, String instanceId, String id) {
        instances.job(project, instanceId);
        return results.get(project, instanceId, id);
    }

    /**
     * A table's first rows, with their partition columns. It has no session, so the caller closes it.
     *
     * @param limit negative for as many as a query would display
     */
    public Download preview(Target target, long limit) {
        long displayed = target.project().state().settings().displayedRows();
        long most = limit < 0 ? displayed : Math.min(limit, displayed);
        try (View view = warehouse.view()) {
            Table table = target.find();
            List<Segment> needed = new ArrayList<>();
            long rows = 0;
            for (Segment segment : table.segments(target.partitionsIn(table, warehouse.limits()))) {
                if (rows >= most) {
                    break;
                }
                needed.add(segment);
                rows += segment.rows();
            }
            RowSet first = view.rows(needed, table.definition().allColumns());
            return new Download("", first, Math.min(rows, most), List.of(), () -> false);
        }
    }

    List<Sessions<?>> sessions() {
        return List.of(sessions, results);
    }
}

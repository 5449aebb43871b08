package dev.mincompute.server.jobs;

import dev.mincompute.server.warehouse.ProjectEdit;
import dev.mincompute.server.warehouse.Revision;
import dev.mincompute.server.warehouse.Staged;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.sql.catalog.PartitionKey;
import dev.mincompute.sql.command.Command;
import dev.mincompute.sql.error.RuntimeErrors;
import dev.mincompute.sql.plan.Plan;
import dev.mincompute.sql.settings.Limit;
import dev.mincompute.sql.settings.Limits;
import dev.mincompute.sql.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the commands that write rows, as far as staging them. */
final class RowWrites implements AutoCloseable {
    private final View view;
    private final Settings settings;
    private final Limits limits;
    private final boolean dry;
    private final List<Staged> staged = new ArrayList<>();
    private final List<Cost.Written> outputs = new ArrayList<>();

    /** For an estimate, {@code dry} leaves every query unrun. */
    RowWrites(View view, Settings settings, Limits limits, boolean dry) {
        this.dry = dry;
        this.view = view;
        this.settings = settings;
        this.limits = limits;
    }

    List<Cost.Written> outputs() {
        return outputs;
    }

    /** Gives the edit that publishes the rows. */
    Consumer<ProjectEdit> insert(Table table, Command.Insert insert) {
        boolean keyed = table.definition().isKeyed();
        if (keyed && !insert.overwrite() && !dry) {
            Revision revision = keep(view.reviser(table, settings).upsert(insert));
            checkPartitionsInto(revision.added());
            return revision::publish;
        }
        Staged rows = stage(table, insert.rows(), insert.knownRows(), insert.staticValues());
        if (!insert.overwrite()) {
            checkPartitionsInto(rows);
        }
        return edit -> edit.write(table, rows.segments(), insert.overwrite());
    }

    Consumer<ProjectEdit> change(Table table, Command.Change change) {
        return dry ? edit -> {} : keep(view.reviser(table, settings).change(change))::publish;
    }

    /** Stages rows that need no regard to the stored ones. */
    Staged stage(Table table, Plan query, PartitionKey staticValues) {
        return stage(table, query, Optional.empty(), staticValues);
    }

    private Staged stage(
            Table table, Plan query, Optional<List<@Nullable Object[]>> knownRows, PartitionKey staticValues) {
        if (dry) {
            return Staged.nothing();
        }
        Staged rows = table.definition().isKeyed()
                ? view.reviser(table, settings).withUniqueKeys(query.sql(), staticValues)
                : view.writer(table, settings).write(query, knownRows, staticValues);
        keep(table, rows, rows.rowCount());
        return rows;
    }

    /** Stages rows that DDL moves or converts, which are no output of the job. */
    Staged copy(Table table, String query, PartitionKey staticValues) {
        Staged rows = dry ? Staged.nothing() : view.writer(table, settings).write(query, staticValues);
        staged.add(rows);
        return rows;
    }

    @Override
    public void close() {
        staged.forEach(Staged::close);
    }

    private Revision keep(Revision revision) {
        keep(revision.seen(), revision.added(), revision.rowCount());
        return revision;
    }

    private void keep(Table table, Staged rows, long rowCount) {
        staged.add(rows);
        outputs.add(new Cost.Written(table.name(), rowCount, rows.size(table.definition())));
    }

    private void checkPartitionsInto(Staged rows) {
        limits.check(
                Limit.DYNAMIC_PARTITIONS_INTO,
                rows.segments().size(),
                allowed -> RuntimeErrors.partition(
                        "a single instance cannot output data to more than " + allowed + " partitions"));
    }
}

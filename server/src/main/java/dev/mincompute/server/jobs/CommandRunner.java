package dev.mincompute.server.jobs;

import dev.mincompute.server.warehouse.ProjectEdit;
import dev.mincompute.server.warehouse.Table;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.server.warehouse.Warehouse;
import dev.mincompute.sql.catalog.Column;
import dev.mincompute.sql.catalog.TableName;
import dev.mincompute.sql.command.Command;
import dev.mincompute.sql.command.DefinitionCommand;
import dev.mincompute.sql.error.CompileErrors;
import dev.mincompute.sql.settings.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs a job's commands. What they change stays staged, and others see it only after a commit. */
final class CommandRunner implements AutoCloseable {
    private final Warehouse warehouse;
    private final View view;
    private final Settings settings;
    private final boolean dry;
    private final PendingEdits edits;
    private final RowWrites writes;
    private final Set<Long> temporaryTables = new HashSet<>();
    private String text = "";
    private @Nullable QueryResult result;

    /**
     * A dry run, for an estimate, commits nothing. Its DDL still shows in the job's view. It runs no query, but for the
     * writes of a script in step mode, whose rows a later step may read and be billed for.
     */
    CommandRunner(Warehouse warehouse, View view, Settings settings, boolean dry) {
        this.warehouse = warehouse;
        this.view = view;
        this.settings = settings;
        this.dry = dry;
        this.edits = new PendingEdits(view);
        this.writes = new RowWrites(view, settings, warehouse.limits(), dry && !settings.stepMode());
    }

    void run(Command command) {
        if (command instanceof Command.Commit) {
            commit();
            view.session().resume();
            return;
        }
        // DDL prints an empty line, and a statement that runs a query prints nothing.
        text = command.plans().isEmpty() ? "\n" : "";
        if (command instanceof Command.Select select && !dry) {
            List<Column> columns =
                    QueryResult.columns(select.columnNames(), select.plan().types());
            result = new QueryResult(view.run(select.plan(), columns), settings);
        } else if (command instanceof Command.Insert insert) {
            editsOf(insert.table()).accept(insert.table().project(), writes.insert(table(insert.table()), insert));
        } else if (command instanceof Command.Change change) {
            editsOf(change.table()).accept(change.table().project(), writes.change(table(change.table()), change));
        } else if (command instanceof Command.Define define) {
            define(
                    define.change(),
                    define.change() instanceof DefinitionCommand.OnTable change ? editsOf(change.table()) : edits::add);
        } else if (command instanceof Command.Temporary temporary) {
            define(temporary.create(), edits::addToViewOnly);
            temporaryTables.add(table(temporary.create().table().name()).id());
        } else if (command instanceof Command.CreateFunction create) {
            edits.add(create.function().name().project(), edit -> createFunction(create, edit));
        } else if (command instanceof Command.DropFunction drop) {
            edits.add(drop.name().project(), edit -> edit.dropFunctions(drop.name()::equals));
        } else if (command instanceof Command.SetProject set) {
            setProject(set);
        } else if (command instanceof Command.Print print) {
            text = print.text();
        }
    }

    /** Commits, and hands the result over to the outcome. */
    Outcome finish(Function<List<Cost.Written>, Cost> cost) {
        commit();
        Outcome outcome =
                new Outcome(Outcome.Status.SUCCESS, result == null ? text : "", result, cost.apply(writes.outputs()));
        result = null;
        return outcome;
    }

    @Override
    public void close() {
        writes.close();
        view.discardDrafts();
        if (result != null) {
            result.rows().close();
        }
    }

    private void commit() {
        if (!dry) {
            edits.commit();
        }
    }

    private void define(DefinitionCommand command, BiConsumer<String, Consumer<ProjectEdit>> target) {
        text = new DefinitionRunner(warehouse, view, writes, target).run(command);
    }

    private static void createFunction(Command.CreateFunction create, ProjectEdit edit) {
        TableName name = create.function().name();
        if (!create.orReplace() && edit.state().function(name).isPresent()) {
            throw CompileErrors.functionExists(create.at(), name.withinProject());
        }
        edit.putFunction(create.function());
    }

    private void setProject(Command.SetProject set) {
        if (set.printsText()) {
            text = new TreeMap<>(
                            view.state(set.project()).orElseThrow().settings().values())
                    .entrySet().stream()
                            .map(property -> property.getKey() + "=" + property.getValue() + "\n")
                            .collect(Collectors.joining());
        } else {
            edits.add(set.project(), edit -> edit.setProperties(set.properties()));
        }
    }

    private BiConsumer<String, Consumer<ProjectEdit>> editsOf(TableName name) {
        return temporaryTables.contains(table(name).id()) ? edits::addToViewOnly : edits::add;
    }

    private Table table(TableName name) {
        return view.find(name).orElseThrow();
    }
}
